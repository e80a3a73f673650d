# docker build -t nqueens . && docker run --rm -p 8080:8080 nqueens
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
WORKDIR /source
COPY scripts/packages.txt scripts/
RUN apt-get update \
 && awk '$1 ~ /^(build|optional|package)$/ { print $2 }' scripts/packages.txt \
  | DEBIAN_FRONTEND=noninteractive xargs apt-get install -y --no-install-recommends
COPY . .
RUN cmake -S . -B build -G Ninja -DBUILD_TESTING=OFF \
 && cmake --build build --target package \
 && mv build/nqueens_*.deb /nqueens.deb

# The package names the libraries that the program needs. The certificates are for TLS to a broker.
FROM ${BASE}
COPY --from=build /nqueens.deb /tmp/
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends \
        /tmp/nqueens.deb ca-certificates \
 && rm -rf /tmp/nqueens.deb /var/lib/apt/lists/* \
 && install -d -m 1777 /var/lib/nqueens

# /var/lib/nqueens, which any user id may write, is the default --data-dir and all that is written.
# It is not set as NQUEENS_DATA_DIR, so that a container without the volume still solves.
ENV NQUEENS_HOST=0.0.0.0 XDG_STATE_HOME=/var/lib
VOLUME /var/lib/nqueens
USER 65532:65532
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["nqueens", "healthcheck"]
ENTRYPOINT ["nqueens"]
CMD ["serve"]
