# Sources of known entropy, so the run needs no network and the gaps are true.
# Its data also serves any run that names none.
data:
  - gen:bernoulli:p=0.1,size=250KB,as=bernoulli
  - gen:markov:order=2,size=250KB,as=markov
  - gen:zipf:size=250KB,as=zipf
time: 60ms
