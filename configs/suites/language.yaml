# The characters and words of your texts: entrobench run -c language FILE...
symbols: [char, word]
plugins:
  - entropy:order=0..2
  - match:overlap=false
  - repeat
  - ppm-mix
  - ppm:role=estimator
  - guess
  - ngram
