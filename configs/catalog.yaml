# The standard corpora, in the form that a suite file gives its own datasets.
# Each fallback names a commit, so that it outlives changes to its repository.
datasets:
  - name: canterbury
    doc: small files of many kinds
    url: https://corpus.canterbury.ac.nz/resources/cantrbry.tar.gz
    fallback:
      https://github.com/DataCompression/corpus-collection/raw/d59143a41cc7d65063a70e86063a3c39aeae6d9f/Canterbury-Corpus/cantrbry.tar.gz
    files:
      - {name: alice29.txt, size: 152089, sha256: 7467306ee0feed4971260f3c87421154a05be571d944e9cb021a5713700c38f0}
      - {name: asyoulik.txt, size: 125179, sha256: eaa3526fe53859f34ecdf255712f9ecf0b2c903451d4755b2edaa2e2599cb0fc}
      - {name: cp.html, size: 24603, sha256: e0cd21cef5b6c4069461e949be100080c3ce887de6f1dd8626c480528efaaf61}
      - {name: fields.c, size: 11150, sha256: 85d73e354cc50cec76cb5a50537cf8dc035f8cbb8480f9e1cbe2f7d6c23393c7}
      - {name: grammar.lsp, size: 3721, sha256: 1b0805dfc0ae706b35aac2bb4e15f02485efd24dda5dbd29de7b2f84d1a88c15}
      - {name: kennedy.xls, size: 1029744, sha256: 9af47239ca29dfe20e633f80bbbb9a4cc9783d0803d7b2b5626f42e4c3790420}
      - {name: lcet10.txt, size: 426754, sha256: 5314ba1dbb03f471df88bec6cd120a938ef60d0fd3511c5c1dce61bf7463245f}
      - {name: plrabn12.txt, size: 481861, sha256: 07e2e0b461af78c7c647cb53dab39de560198e16f799b4516eccf0fbd69f764c}
      - {name: ptt5, size: 513216, sha256: 0ec3a75089bb52342813496b17e51377bc9eba3cb519a444d67025354841d650}
      - {name: sum, size: 38240, sha256: ee5733cd76ecc2f9d8ff156adc3c02a7a851051dcf43a2d56ff4ee4ff606bdb3}
      - {name: xargs.1, size: 4227, sha256: c58aeb5d2d1e12751d47e7412b45784405fc30a5671b03d480fa05776e183619}
  - name: calgary
    doc: the classic 14 files and paper3 to paper6
    url: https://corpus.canterbury.ac.nz/resources/calgary.tar.gz
    fallback:
      https://github.com/DataCompression/corpus-collection/raw/d59143a41cc7d65063a70e86063a3c39aeae6d9f/Calgary-Corpus/calgary.tar.gz
    files:
      - {name: bib, size: 111261, sha256: 0f1a13936e358191533aca4a32ff42906d1b7f641f3afb0a90458b2410419fcf}
      - {name: book1, size: 768771, sha256: 9ffa47cd93bccd732f20e0c304203cfbc1b8a91bedac536e2d8f6051003d9951}
      - {name: book2, size: 610856, sha256: c8538730cf2ce6a243acf3eb299c43d619b5c695d892f4884df796c13081fdf8}
      - {name: geo, size: 102400, sha256: 913ff6f45610599020c02f543a0d5a1f46cf772412e25a568b683d23db8c447d}
      - {name: news, size: 377109, sha256: 7f0482f9774681429eb7021050c17966f6acf19450e170de6611e1ed953d42e8}
      - {name: obj1, size: 21504, sha256: 8c06109caffd7e794516e4ed10095b0238ea8df63ed66840907cd4dd23e2cf72}
      - {name: obj2, size: 246814, sha256: 8b3e7f028bfefaebdd48a791060a1ab11d1ffd9bf27e0d63b15e58dda0deb984}
      - {name: paper1, size: 53161, sha256: 8d9c42d9fa58b5bce1a8b5fae3cc27c9eb7cc7a032bc12a633d44e816497e143}
      - {name: paper2, size: 82199, sha256: dc4b9cf68094c632a920f4e76d0a0a8b9617b624c36928ca46a5d29798c5bbbe}
      - {name: paper3, size: 46526, sha256: c3e1ba94849992147cf68531311cf6512c9032b88f548d3e2d62cb659aef19d8}
      - {name: paper4, size: 13286, sha256: aeecc3ff5b2e497e35fbd2d2190627fff4818dabf7aee9734ac090c21b04739b}
      - {name: paper5, size: 11954, sha256: 7a4b1ee6aa419ca362a9bbae383287fe8fee4324c9d6aefa7e94b6d845452ee8}
      - {name: paper6, size: 38105, sha256: 8f38dd101a4e0c0e4acefec93d5da8198db593557e9e0019140e2dff24b1b080}
      - {name: pic, size: 513216, sha256: 0ec3a75089bb52342813496b17e51377bc9eba3cb519a444d67025354841d650}
      - {name: progc, size: 39611, sha256: 151377a9d6aa9b7e872000269707a15e2b038c826340628e6f4d8b4db9ec3c19}
      - {name: progl, size: 71646, sha256: 9388db0cfb71ffbe5687d381819a5ff69cdd992d6931e0cf81a310a1caed0ba0}
      - {name: progp, size: 49379, sha256: d0cd70ab5f7381a8584b25fa73b3608571a17ee1042cc5c546f63b904614d1bc}
      - {name: trans, size: 93695, sha256: 117a00c6af3e1c57f20013a8f1b468158f70634f685a348bedb7e4069cdd576a}
  - name: artificial
    doc: worst cases
    url: https://corpus.canterbury.ac.nz/resources/artificl.tar.gz
    fallback: https://github.com/pfalcon/canterbury-corpus/archive/c380ef9dc1dc62691757fdfeebdc2f85710e1e46.tar.gz
    files:
      - {name: a.txt, size: 1, sha256: ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb}
      - {name: aaa.txt, size: 100000, sha256: 6d1cf22d7cc09b085dfc25ee1a1f3ae0265804c607bc2074ad253bcc82fd81ee}
      - {name: alphabet.txt, size: 100000, sha256: bc634ceb27746878af610424e3afd5024f31e06f1f3479deda6cb33a21258bf7}
      - {name: random.txt, size: 100000, sha256: f939ba0ca704df5e4665fca1d934411c856cf4409898c276ed26a3e591729201}
  - name: large
    doc: a genome and two long texts
    url: https://corpus.canterbury.ac.nz/resources/large.tar.gz
    fallback: https://github.com/pfalcon/canterbury-corpus/archive/c380ef9dc1dc62691757fdfeebdc2f85710e1e46.tar.gz
    files:
      - {name: E.coli, size: 4638690, sha1: bea54298e17d5ef86ddb75ac71b5b74fadf2cb7d}
      - {name: bible.txt, size: 4047392, sha256: 4e0a7e8dff7d9c82dbded57305c0ca3cdd3c4ca014db27121782fe9710f4723f}
      - {name: world192.txt, size: 2473400, sha256: 1aebdc97d29904b25791da9aa32be90b69d7da6dc0ac9b95512ed27ed40d2112}
  - name: misc
    doc: a million digits of pi
    url: https://corpus.canterbury.ac.nz/resources/misc.tar.gz
    fallback: https://github.com/pfalcon/canterbury-corpus/archive/c380ef9dc1dc62691757fdfeebdc2f85710e1e46.tar.gz
    files:
      - {name: pi.txt, size: 1000000, sha256: 387877db67fdddbde761c053c4376e0b411b10fd2b126fd8b1249963cb628877}
  - name: silesia
    doc: large files of many kinds
    url: https://sun.aei.polsl.pl/~sdeor/corpus/silesia.zip
    fallback:
      https://github.com/DataCompression/corpus-collection/raw/d59143a41cc7d65063a70e86063a3c39aeae6d9f/Silesia-Corpus/silesia.zip
    files:
      - {name: dickens, size: 10192446, sha256: b24c37886142e11d0ee687db6ab06f936207aa7f2ea1fd1d9a36763c7a507e6a}
      - {name: mozilla, size: 51220480, md5: c7789a2097f1ff944b0c737430a339b3}
      - {name: mr, size: 9970564, md5: 38e623e3093b7bf2003ca4b1bbc19927}
      - {name: nci, size: 33553445, md5: 31f85bc8706f3c921104e7c169e2e2e1}
      - {name: ooffice, size: 6152192, sha256: e7ee013880d34dd5208283d0d3d91b07f442e067454276095ded14f322a656eb}
      - {name: osdb, size: 10085684, md5: e734b0c48e6a982adfb5802da3032ecd}
      - {name: reymont, size: 6627202, md5: d8f54d78105079775f32d76dc55fc671}
      - {name: samba, size: 21606400, md5: 154eaea7ea70e89f6339ff0abf4112ca}
      - {name: sao, size: 7251944, md5: 79e95a22e18cd82b7e42bf91b380d30b}
      - {name: webster, size: 41458703, md5: 474931ad907ac27bf962c75ded46c069}
      - {name: x-ray, size: 8474240, sha256: 7de9fce1405dc44ae5e6813ed21cd5751e761bd4265655a005d39b9685d1c9ad}
      - {name: xml, size: 5345280, sha256: 0e82e54e695c1938e4193448022543845b33020c8be6bf3bf3ead2224903e08c}
  - name: enwik8
    doc: the start of an English Wikipedia dump
    url: https://mattmahoney.net/dc/enwik8.zip
    files:
      - {name: enwik8, size: 100000000, sha256: 2b49720ec4d78c3c9fabaee6e4179a5e997302b3a70029f30f2d582218c024a8}
  - name: enwik9
    doc: ten times as much of the same dump
    url: https://mattmahoney.net/dc/enwik9.zip
    files:
      - {name: enwik9, size: 1000000000, sha256: 159b85351e5f76e60cbe32e04c677847a9ecba3adc79addab6f4c6c7aa3744bc}
  - name: text8
    doc: Wikipedia text reduced to letters and spaces
    url: https://mattmahoney.net/dc/text8.zip
    files:
      - {name: text8, size: 100000000, md5: 3bea1919949baf155f99411df5fada7e}
