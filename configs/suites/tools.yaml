# Command-line compressors, each on one thread. Those that are not installed are skipped.
# The labels end in -cli, so that they never pair with the libraries' results.
plugins:
  - exec:as=gzip-cli,encode=gzip -n -{level},decode=gzip -d,level=[1;6;9],version-from=gzip --version
  - exec:as=bzip2-cli,encode=bzip2 -9,decode=bzip2 -d,version-from=bzip2 --help
  - exec:as=xz-cli,encode=xz -T1 -{level},decode=xz -T1 -d,level=[1;6],version-from=xz --version
  - exec:as=zstd-cli,encode=zstd -q --single-thread -{level},decode=zstd -q -d,level=[1;3;19],version-from=zstd --version
  - exec:as=lz4-cli,encode=lz4 -q -c -{level},decode=lz4 -q -c -d,level=[1;9],version-from=lz4 --version
  - exec:as=brotli-cli,encode=brotli -c -q {level},decode=brotli -c -d,level=[5;11],version-from=brotli --version
  - exec:as=7z-ppmd,encode=7z a -m0=PPMd:o=6:mem=256m -mmt=1 -mtm=off {out} {in},decode=7z e -so {in},suffix=.7z,version-from=7z
  - exec:as=zpaq,encode=zpaq a {out} {in} -m5 -t1 -noattributes -until 2001-01-01,decode=zpaq x {in} {out} -t1,suffix=.zpaq,version-from=zpaq
