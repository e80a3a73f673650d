target_sources(nqueens_api PRIVATE
  listing/detect.c
  listing/listing.c
  listing/split.c
  reader/ambiguity.c
  reader/caption_words.c
  reader/captions.c
  reader/cells.c
  reader/choice.c
  reader/coordinates.c
  reader/fen.c
  reader/grid.c
  reader/grid_layout.c
  reader/list.c
  reader/normalize.c
  reader/quoted_blanks.c
  reader/reader.c
  reader/result.c
  reader/terms.c
  reader/text_stats.c
  reader/tokens.c
  svg.c
  writer.c)

# libunistring has no pkg-config file.
find_library(UNISTRING_LIBRARY unistring REQUIRED)
target_link_libraries(nqueens_api PUBLIC ${UNISTRING_LIBRARY})
