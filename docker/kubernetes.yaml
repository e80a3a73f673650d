# Push the image to your registry, name it below, and: kubectl apply -f docker/kubernetes.yaml
# /jobs needs a token:  kubectl create secret generic nqueens --from-literal=token=...
apiVersion: apps/v1
kind: Deployment
metadata:
  name: nqueens
spec:
  # A job store belongs to one server at a time. Solving holds no state: to run it on many replicas,
  # replace the claim below with an emptyDir, remove this strategy and leave the token unset.
  replicas: 1
  strategy:
    type: Recreate
  selector:
    matchLabels:
      app.kubernetes.io/name: nqueens
  template:
    metadata:
      labels:
        app.kubernetes.io/name: nqueens
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 15 # longer than --drain
      securityContext:
        runAsNonRoot: true
        fsGroup: 65532
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: nqueens
          image: nqueens:1.0.0
          args: [serve, --log, json, --data-dir, /var/lib/nqueens]
          env:
            - name: NQUEENS_TOKEN
              valueFrom:
                secretKeyRef: { name: nqueens, key: token, optional: true }
          ports:
            - { name: http, containerPort: 8080 }
          livenessProbe:
            httpGet: { path: /health, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /ready, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
          # The server takes its thread count from the CPU limit, and budgets half of the memory.
          resources:
            requests: { cpu: "2", memory: 2Gi }
            limits: { cpu: "2", memory: 2Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - { name: jobs, mountPath: /var/lib/nqueens }
      volumes:
        - name: jobs
          persistentVolumeClaim:
            claimName: nqueens-jobs
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: nqueens-jobs
spec:
  accessModes: [ReadWriteOnce]
  resources:
    requests:
      storage: 1Gi
---
apiVersion: v1
kind: Service
metadata:
  name: nqueens
spec:
  selector:
    app.kubernetes.io/name: nqueens
  ports:
    - { name: http, port: 80, targetPort: http }
