# Bias and error of estimators against known entropy, by sample size and over seeds.
data:
  - gen:memoryless:as=memoryless,size=[1KB;10KB;100KB;1MB],seed=1..8
  - gen:markov:as=markov2,order=2,size=[1KB;10KB;100KB;1MB],seed=1..8
plugins:
  - entropy:order=[0;2]
  - entropy:order=2,correction=[miller-madow;grassberger]
  - block:k=4
  - lz78
  - match
  - ppm-mix
  - mdl
  - ppm:role=estimator
