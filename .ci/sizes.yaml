# The sizes that CI holds the built-in coders to.
data:
  - gen:bernoulli:size=100KB,as=bernoulli
  - gen:markov:order=2,size=100KB,as=markov
  - gen:zipf:size=200KB,as=zipf
plugins: [go-gzip, flate, go-zstd, s2, go-snappy, huff0, fse, go-lz4, go-brotli, go-xz, go-bzip2, lzw, kanzi, minlz,
  fixed, shannon, huffman, "huffman:words=true", elias, golomb, arith, "rans:order=0..1", lz78, kt, ppm, ctw, cm]
