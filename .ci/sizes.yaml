# The sizes that CI holds the built-in coders to.
data:
  - gen:bernoulli:size=100KB,as=bernoulli
  - gen:markov:order=2,size=100KB,as=markov
  - gen:zipf:size=200KB,as=zipf
plugins: [gzip, flate, zstd, s2, snappy, huff0, fse, lz4, brotli, xz, bzip2, lzw, kanzi,
  fixed, shannon, huffman, "huffman:words=true", elias, golomb, arith, "rans:order=0..1", lz78, kt, ppm, ctw, cm]
