# Eight shards, each on a node of its own. The volume holds sweep.yaml and is
# shared by all pods. When the job is complete, run in the volume:
#   entrobench merge part*.txt -o sweep.txt
apiVersion: batch/v1
kind: Job
metadata:
  name: entrobench
spec:
  completionMode: Indexed
  completions: 8
  parallelism: 8
  backoffLimitPerIndex: 5
  template:
    metadata:
      labels:
        app: entrobench
    spec:
      restartPolicy: Never
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels:
                  app: entrobench
      containers:
        - name: shard
          image: YOUR_IMAGE # with entrobench and a shell
          workingDir: /sweep
          command: [sh, -c]
          # Exit code 1 is a finished shard with a failed cell, which the merge reports.
          args:
            - |
              shard=`expr "$JOB_COMPLETION_INDEX" + 1`
              entrobench run -c sweep.yaml --cache cache --shard "$shard/8" --resume -o "part$shard.txt" || [ $? = 1 ]
          volumeMounts:
            - {name: sweep, mountPath: /sweep}
      volumes:
        - name: sweep
          persistentVolumeClaim:
            claimName: sweep
