# Command-line compressors, each on one thread. Those that are not installed are skipped.
plugins:
  - exec:as=gzip,encode=gzip -n -{level},decode=gzip -d,level=[1;6;9]
  - exec:as=bzip2,encode=bzip2 -9,decode=bzip2 -d
  - exec:as=xz,encode=xz -T1 -{level},decode=xz -T1 -d,level=[1;6]
  - exec:as=zstd,encode=zstd -q --single-thread -{level},decode=zstd -q -d,level=[1;3;19]
  - exec:as=brotli,encode=brotli -c -q {level},decode=brotli -c -d,level=[5;11]
  - exec:as=7z-ppmd,encode=7z a -m0=PPMd:o=6:mem=256m -mmt=1 -mtm=off {out} {in},decode=7z e -so {in},suffix=.7z
  - exec:as=zpaq,encode=zpaq a {out} {in} -m5 -t1 -noattributes -until 2001-01-01,decode=zpaq x {in} {out} -t1,suffix=.zpaq
