# Sources of known entropy, so the run needs no network and the gaps are true.
# Its data and plugins also serve any run that names none.
data:
  - gen:bernoulli:p=0.1,size=250KB,as=bernoulli
  - gen:markov:order=2,size=250KB,as=markov
  - gen:zipf:size=250KB,as=zipf
plugins:
  - copy
  - gzip
  - flate
  - zstd
  - s2
  - snappy
  - huff0
  - fse
  - lz4
  - brotli
  - xz
  - bzip2
  - lzw
  - kanzi
  - huffman
  - rans:order=1
  - entropy
  - entropy:order=2
time: 60ms
