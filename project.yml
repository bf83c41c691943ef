title: spacy-aste
description: From raw data through pretraining to model wheels. docs/workflow.md explains each step.

vars:
  # pooled, 14lap, 14res, 15res or 16res
  dataset: pooled
  # Which configs: small (MiniLM) or base (RoBERTa). `encoder` replaces the config's encoder.
  size: small
  encoder: ""
  epochs: 10
  seed: 0
  gpu: -1
  # Set to `rating` to replace the teacher's sentiment with the review's, as the paper does.
  rating_column: ""
  source: assets
  work: training

directories: [assets, corpus, packages]

workflows:
  all: [assets, convert, train-aste-transformer, train-trans-aste, pseudo-label,
    pretrain-aste-transformer, pretrain-trans-aste, tune, evaluate, package]
  without-assets: [convert, train-aste-transformer, train-trans-aste, pseudo-label,
    pretrain-aste-transformer, pretrain-trans-aste, tune, evaluate, package]
  quick: [build-on-sample]
  bundle: [assets, convert, label-for-bundle, train-bundled]

commands:
  - name: assets
    help: Fetch the raw data and check it
    script:
      - >-
        python -m spacy_aste workflow fetch ${vars.dataset}

  - name: convert
    help: Make the splits, and the reviews for pretraining
    script:
      - >-
        python -m spacy_aste workflow prepare ${vars.dataset} ${vars.source} corpus/${vars.dataset}
    deps:
      - ${vars.source}
    outputs:
      - corpus/${vars.dataset}

  - name: train-aste-transformer
    help: Train aste_transformer on gold
    script:
      - >-
        python -m spacy_aste workflow train configs/aste_transformer_${vars.size}.cfg corpus/${vars.dataset}
        ${vars.work}/${vars.size}-aste_transformer-default-${vars.dataset}-${vars.seed}
        --encoder=${vars.encoder} --epochs ${vars.epochs} --seed ${vars.seed} --gpu-id ${vars.gpu}
    deps:
      - configs/aste_transformer_${vars.size}.cfg
      - corpus/${vars.dataset}/train.spacy
      - corpus/${vars.dataset}/dev.spacy
    outputs:
      - ${vars.work}/${vars.size}-aste_transformer-default-${vars.dataset}-${vars.seed}/model-best

  - name: train-trans-aste
    help: Train trans_aste on gold
    script:
      - >-
        python -m spacy_aste workflow train configs/trans_aste_${vars.size}.cfg corpus/${vars.dataset}
        ${vars.work}/${vars.size}-trans_aste-default-${vars.dataset}-${vars.seed}
        --encoder=${vars.encoder} --epochs ${vars.epochs} --seed ${vars.seed} --gpu-id ${vars.gpu}
    deps:
      - configs/trans_aste_${vars.size}.cfg
      - corpus/${vars.dataset}/train.spacy
      - corpus/${vars.dataset}/dev.spacy
    outputs:
      - ${vars.work}/${vars.size}-trans_aste-default-${vars.dataset}-${vars.seed}/model-best

  - name: pseudo-label
    help: Have the trained aste_transformer label reviews
    script:
      - >-
        python -m spacy_aste pseudo-label corpus/${vars.dataset}/reviews.jsonl --text-column text
        -o ${vars.work}/${vars.size}-aste_transformer-default-${vars.dataset}-${vars.seed}/pseudo${vars.rating_column}.spacy
        --model ${vars.work}/${vars.size}-aste_transformer-default-${vars.dataset}-${vars.seed}/model-best
        --rating-column=${vars.rating_column} --exclude corpus/${vars.dataset}/held_out.spacy --gpu-id ${vars.gpu}
    deps:
      - corpus/${vars.dataset}/reviews.jsonl
      - corpus/${vars.dataset}/held_out.spacy
      - ${vars.work}/${vars.size}-aste_transformer-default-${vars.dataset}-${vars.seed}/model-best
    outputs:
      - ${vars.work}/${vars.size}-aste_transformer-default-${vars.dataset}-${vars.seed}/pseudo${vars.rating_column}.spacy

  - name: pretrain-aste-transformer
    help: Train a new aste_transformer on pseudo-labels, then on the mix, then on gold
    script:
      - >-
        python -m spacy_aste workflow train configs/aste_transformer_${vars.size}.cfg corpus/${vars.dataset}
        ${vars.work}/${vars.size}-aste_transformer-pretrained-${vars.dataset}-${vars.seed}
        --pseudo ${vars.work}/${vars.size}-aste_transformer-default-${vars.dataset}-${vars.seed}/pseudo${vars.rating_column}.spacy
        --encoder=${vars.encoder} --epochs ${vars.epochs} --seed ${vars.seed} --gpu-id ${vars.gpu}
    deps:
      - configs/aste_transformer_${vars.size}.cfg
      - corpus/${vars.dataset}/train.spacy
      - corpus/${vars.dataset}/dev.spacy
      - ${vars.work}/${vars.size}-aste_transformer-default-${vars.dataset}-${vars.seed}/pseudo${vars.rating_column}.spacy
    outputs:
      - ${vars.work}/${vars.size}-aste_transformer-pretrained-${vars.dataset}-${vars.seed}/model-best

  - name: pretrain-trans-aste
    help: Train a new trans_aste on pseudo-labels, then on the mix, then on gold
    script:
      - >-
        python -m spacy_aste workflow train configs/trans_aste_${vars.size}.cfg corpus/${vars.dataset}
        ${vars.work}/${vars.size}-trans_aste-pretrained-${vars.dataset}-${vars.seed}
        --pseudo ${vars.work}/${vars.size}-aste_transformer-default-${vars.dataset}-${vars.seed}/pseudo${vars.rating_column}.spacy
        --encoder=${vars.encoder} --epochs ${vars.epochs} --seed ${vars.seed} --gpu-id ${vars.gpu}
    deps:
      - configs/trans_aste_${vars.size}.cfg
      - corpus/${vars.dataset}/train.spacy
      - corpus/${vars.dataset}/dev.spacy
      - ${vars.work}/${vars.size}-aste_transformer-default-${vars.dataset}-${vars.seed}/pseudo${vars.rating_column}.spacy
    outputs:
      - ${vars.work}/${vars.size}-trans_aste-pretrained-${vars.dataset}-${vars.seed}/model-best

  - name: tune
    help: Pick the thresholds on dev
    script:
      - >-
        python -m spacy_aste tune corpus/${vars.dataset}/dev.spacy --overwrite --gpu-id ${vars.gpu}
        --model ${vars.work}/${vars.size}-aste_transformer-pretrained-${vars.dataset}-${vars.seed}/model-best
        -o ${vars.work}/${vars.size}-aste_transformer-pretrained-${vars.dataset}-${vars.seed}/model-tuned
      - >-
        python -m spacy_aste tune corpus/${vars.dataset}/dev.spacy --overwrite --gpu-id ${vars.gpu}
        --model ${vars.work}/${vars.size}-trans_aste-pretrained-${vars.dataset}-${vars.seed}/model-best
        -o ${vars.work}/${vars.size}-trans_aste-pretrained-${vars.dataset}-${vars.seed}/model-tuned
    deps:
      - corpus/${vars.dataset}/dev.spacy
      - ${vars.work}/${vars.size}-aste_transformer-pretrained-${vars.dataset}-${vars.seed}/model-best
      - ${vars.work}/${vars.size}-trans_aste-pretrained-${vars.dataset}-${vars.seed}/model-best
    outputs:
      - ${vars.work}/${vars.size}-aste_transformer-pretrained-${vars.dataset}-${vars.seed}/model-tuned
      - ${vars.work}/${vars.size}-trans_aste-pretrained-${vars.dataset}-${vars.seed}/model-tuned

  - name: evaluate
    help: Score the tuned models on test
    script:
      - >-
        python -m spacy_aste evaluate corpus/${vars.dataset}/test --gpu-id ${vars.gpu}
        --model ${vars.work}/${vars.size}-aste_transformer-pretrained-${vars.dataset}-${vars.seed}/model-tuned
        -o ${vars.work}/${vars.size}-aste_transformer-pretrained-${vars.dataset}-${vars.seed}/scores.json
      - >-
        python -m spacy_aste evaluate corpus/${vars.dataset}/test --gpu-id ${vars.gpu}
        --model ${vars.work}/${vars.size}-trans_aste-pretrained-${vars.dataset}-${vars.seed}/model-tuned
        -o ${vars.work}/${vars.size}-trans_aste-pretrained-${vars.dataset}-${vars.seed}/scores.json
    deps:
      - corpus/${vars.dataset}/test
      - ${vars.work}/${vars.size}-aste_transformer-pretrained-${vars.dataset}-${vars.seed}/model-tuned
      - ${vars.work}/${vars.size}-trans_aste-pretrained-${vars.dataset}-${vars.seed}/model-tuned
    outputs:
      - ${vars.work}/${vars.size}-aste_transformer-pretrained-${vars.dataset}-${vars.seed}/scores.json
      - ${vars.work}/${vars.size}-trans_aste-pretrained-${vars.dataset}-${vars.seed}/scores.json

  - name: package
    help: Build a wheel of each tuned model
    script:
      - >-
        python -m spacy_aste workflow package
        ${vars.work}/${vars.size}-aste_transformer-pretrained-${vars.dataset}-${vars.seed}/model-tuned
        ${vars.work}/${vars.size}-aste_transformer-pretrained-${vars.dataset}-${vars.seed}/scores.json
        packages/aste_transformer_${vars.dataset}
      - >-
        python -m spacy_aste workflow package
        ${vars.work}/${vars.size}-trans_aste-pretrained-${vars.dataset}-${vars.seed}/model-tuned
        ${vars.work}/${vars.size}-trans_aste-pretrained-${vars.dataset}-${vars.seed}/scores.json
        packages/trans_aste_${vars.dataset}
    deps:
      - ${vars.work}/${vars.size}-aste_transformer-pretrained-${vars.dataset}-${vars.seed}/model-tuned
      - ${vars.work}/${vars.size}-aste_transformer-pretrained-${vars.dataset}-${vars.seed}/scores.json
      - ${vars.work}/${vars.size}-trans_aste-pretrained-${vars.dataset}-${vars.seed}/model-tuned
      - ${vars.work}/${vars.size}-trans_aste-pretrained-${vars.dataset}-${vars.seed}/scores.json
    outputs:
      - packages/aste_transformer_${vars.dataset}
      - packages/trans_aste_${vars.dataset}

  - name: build-on-sample
    help: Take the same steps on the sample and the bundled encoder, with no network
    script:
      - >-
        python -m spacy project run without-assets . --vars.dataset sample --vars.source corpus
        --vars.encoder bundled --vars.epochs 10 --vars.gpu ${vars.gpu} --vars.work ${vars.work}

  - name: label-for-bundle
    help: Train the bundled model's teacher on RoBERTa, and have it label reviews
    script:
      - >-
        python -m spacy_aste workflow train configs/aste_transformer_base.cfg corpus/pooled
        ${vars.work}/base-aste_transformer-default-pooled-0 --epochs 6 --gpu-id ${vars.gpu}
      - >-
        python -m spacy_aste pseudo-label corpus/pooled/reviews.jsonl --text-column text
        -o ${vars.work}/base-aste_transformer-default-pooled-0/pseudo.spacy
        --model ${vars.work}/base-aste_transformer-default-pooled-0/model-best
        --exclude corpus/pooled/held_out.spacy --gpu-id ${vars.gpu}
    deps: [configs/aste_transformer_base.cfg, corpus/pooled]
    outputs:
      - ${vars.work}/base-aste_transformer-default-pooled-0/pseudo.spacy

  - name: train-bundled
    help: Rebuild the weights in spacy_aste/bundled
    script:
      - >-
        python -m spacy train configs/aste_transformer_small.cfg -o ${vars.work}/bundled-pair-search
        --paths.train corpus/pooled/train.spacy --paths.dev corpus/pooled/dev.spacy
        --paths.pseudo ${vars.work}/base-aste_transformer-default-pooled-0/pseudo.spacy
        --training.train_corpus corpora.pretraining --training.max_epochs=-1
        --training.max_steps 2200 --gpu-id ${vars.gpu}
      - python -m spacy_aste workflow bundle ${vars.work}/bundled-pair-search/model-best
      - >-
        python -m spacy train configs/trans_aste_bundled.cfg -o ${vars.work}/bundled-transition
        --paths.train corpus/pooled/train.spacy --paths.dev corpus/pooled/dev.spacy
        --paths.pseudo ${vars.work}/base-aste_transformer-default-pooled-0/pseudo.spacy
        --training.train_corpus corpora.pretraining --training.max_epochs=-1
        --gpu-id ${vars.gpu}
      - python -m spacy_aste workflow bundle ${vars.work}/bundled-transition/model-best
    deps:
      - configs/aste_transformer_small.cfg
      - configs/trans_aste_bundled.cfg
      - corpus/pooled
      - ${vars.work}/base-aste_transformer-default-pooled-0/pseudo.spacy
    outputs: [spacy_aste/bundled]

assets:
  - {dest: assets/aste-v2/14lap/dev_triplets.txt, checksum: "d6a49af1df010088ce4dfdd7dc132af9",
     url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14lap/dev_triplets.txt"}
  - {dest: assets/aste-v2/14lap/test_triplets.txt, checksum: "481cf1f351765f7a532faebe489bcb57",
     url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14lap/test_triplets.txt"}
  - {dest: assets/aste-v2/14lap/train_triplets.txt, checksum: "52cd030c5d4304d3332ea7938aeab476",
     url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14lap/train_triplets.txt"}
  - {dest: assets/aste-v2/14res/dev_triplets.txt, checksum: "0b64dd4118e27f66468c4ec35b5485e2",
     url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14res/dev_triplets.txt"}
  - {dest: assets/aste-v2/14res/test_triplets.txt, checksum: "aa6cce632a30ca7bb1c1810326bb66e5",
     url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14res/test_triplets.txt"}
  - {dest: assets/aste-v2/14res/train_triplets.txt, checksum: "8720c43a038c8ee68de817b4a440df54",
     url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/14res/train_triplets.txt"}
  - {dest: assets/aste-v2/15res/dev_triplets.txt, checksum: "92f533128695fd1bf120e23b4f4363c1",
     url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/15res/dev_triplets.txt"}
  - {dest: assets/aste-v2/15res/test_triplets.txt, checksum: "01a9ceb55b673d53263e35c96699690d",
     url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/15res/test_triplets.txt"}
  - {dest: assets/aste-v2/15res/train_triplets.txt, checksum: "a1ab47ddff51ff24639b66ea651c2667",
     url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/15res/train_triplets.txt"}
  - {dest: assets/aste-v2/16res/dev_triplets.txt, checksum: "31e36d786b4aa0815ab20eb873207b25",
     url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/16res/dev_triplets.txt"}
  - {dest: assets/aste-v2/16res/test_triplets.txt, checksum: "4ee231d7a38ba19566ae537f11895e47",
     url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/16res/test_triplets.txt"}
  - {dest: assets/aste-v2/16res/train_triplets.txt, checksum: "31f2c150d69d18dd87e9f1943d50b7c0",
     url: "https://raw.githubusercontent.com/xuuuluuu/SemEval-Triplet-data/d0df6600b259b6114de23cc5047c7e776cd89750/ASTE-Data-V2-EMNLP2020/16res/train_triplets.txt"}
  - {dest: assets/asote-v2/lapt14/dev.txt, checksum: "489bf0b503da5a92f03ac55e2699df34",
     url: "https://raw.githubusercontent.com/l294265421/ASOTE/542a3daffc6a23ed28e3ba4576527c2f0d91fd75/ASOTE-data/absa/ASOTE-v2/lapt14/asote_gold_standard/dev.txt"}
  - {dest: assets/asote-v2/lapt14/test.txt, checksum: "f0147f6289eba368b6bf795d8b0f355b",
     url: "https://raw.githubusercontent.com/l294265421/ASOTE/542a3daffc6a23ed28e3ba4576527c2f0d91fd75/ASOTE-data/absa/ASOTE-v2/lapt14/asote_gold_standard/test.txt"}
  - {dest: assets/asote-v2/lapt14/train.txt, checksum: "4ebe9ff354337e330005a3e98da0a81d",
     url: "https://raw.githubusercontent.com/l294265421/ASOTE/542a3daffc6a23ed28e3ba4576527c2f0d91fd75/ASOTE-data/absa/ASOTE-v2/lapt14/asote_gold_standard/train.txt"}
  - {dest: assets/asote-v2/rest14/dev.txt, checksum: "65496fc246787315e2e102bebefb474c",
     url: "https://raw.githubusercontent.com/l294265421/ASOTE/542a3daffc6a23ed28e3ba4576527c2f0d91fd75/ASOTE-data/absa/ASOTE-v2/rest14/asote_gold_standard/dev.txt"}
  - {dest: assets/asote-v2/rest14/test.txt, checksum: "fc853647175b340f75977fdafb1a7286",
     url: "https://raw.githubusercontent.com/l294265421/ASOTE/542a3daffc6a23ed28e3ba4576527c2f0d91fd75/ASOTE-data/absa/ASOTE-v2/rest14/asote_gold_standard/test.txt"}
  - {dest: assets/asote-v2/rest14/train.txt, checksum: "534b40a885cf3a7bc4830674313325b8",
     url: "https://raw.githubusercontent.com/l294265421/ASOTE/542a3daffc6a23ed28e3ba4576527c2f0d91fd75/ASOTE-data/absa/ASOTE-v2/rest14/asote_gold_standard/train.txt"}
  - {dest: assets/asote-v2/rest15/dev.txt, checksum: "851a566c7d51f3bb9e3f9f62daf4305a",
     url: "https://raw.githubusercontent.com/l294265421/ASOTE/542a3daffc6a23ed28e3ba4576527c2f0d91fd75/ASOTE-data/absa/ASOTE-v2/rest15/asote_gold_standard/dev.txt"}
  - {dest: assets/asote-v2/rest15/test.txt, checksum: "d46df7369463c318f5930501ead4ca9d",
     url: "https://raw.githubusercontent.com/l294265421/ASOTE/542a3daffc6a23ed28e3ba4576527c2f0d91fd75/ASOTE-data/absa/ASOTE-v2/rest15/asote_gold_standard/test.txt"}
  - {dest: assets/asote-v2/rest15/train.txt, checksum: "467f2964944724d7db9fd7754b22c6a5",
     url: "https://raw.githubusercontent.com/l294265421/ASOTE/542a3daffc6a23ed28e3ba4576527c2f0d91fd75/ASOTE-data/absa/ASOTE-v2/rest15/asote_gold_standard/train.txt"}
  - {dest: assets/asote-v2/rest16/dev.txt, checksum: "186777594eb7a1034987c6747a1c367e",
     url: "https://raw.githubusercontent.com/l294265421/ASOTE/542a3daffc6a23ed28e3ba4576527c2f0d91fd75/ASOTE-data/absa/ASOTE-v2/rest16/asote_gold_standard/dev.txt"}
  - {dest: assets/asote-v2/rest16/test.txt, checksum: "1695e02c5de2b01414ed5d2cc9d2210d",
     url: "https://raw.githubusercontent.com/l294265421/ASOTE/542a3daffc6a23ed28e3ba4576527c2f0d91fd75/ASOTE-data/absa/ASOTE-v2/rest16/asote_gold_standard/test.txt"}
  - {dest: assets/asote-v2/rest16/train.txt, checksum: "463fc0e059c0ee57cb1bd080f788a0cc",
     url: "https://raw.githubusercontent.com/l294265421/ASOTE/542a3daffc6a23ed28e3ba4576527c2f0d91fd75/ASOTE-data/absa/ASOTE-v2/rest16/asote_gold_standard/train.txt"}
  - {dest: assets/dmaste/unlabelled/electronics.txt, checksum: "59acb7bb3379803f801c796e240caf7a",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/electronics.txt"}
  - {dest: assets/dmaste/unlabelled/grocery.txt, checksum: "593e9d3441b5c8b966504ada6f0d870d",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/grocery.txt"}
  - {dest: assets/dmaste/beauty/dev.txt, checksum: "13184bd5a1912620d09665cad43d7f34",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/dev.txt"}
  - {dest: assets/dmaste/beauty/test.txt, checksum: "99ecc60ce6f780844d95456042221bed",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/test.txt"}
  - {dest: assets/dmaste/book/dev.txt, checksum: "fde615d428469b98368d6721f3a19a5f",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/book/dev.txt"}
  - {dest: assets/dmaste/book/test.txt, checksum: "29e7eebe41bb607584fda608abe5f484",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/book/test.txt"}
  - {dest: assets/dmaste/electronics/dev.txt, checksum: "01b1a976947955326260ce2f4a339d0f",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/dev.txt"}
  - {dest: assets/dmaste/electronics/test.txt, checksum: "074401946efcc4e71c38bdb891995ed2",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/test.txt"}
  - {dest: assets/dmaste/fashion/dev.txt, checksum: "de47ba73f330a9f16731da0576cd657a",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/dev.txt"}
  - {dest: assets/dmaste/fashion/test.txt, checksum: "17a1b080ccd92def0295f63966eb2ecb",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/test.txt"}
  - {dest: assets/dmaste/grocery/dev.txt, checksum: "7f9a054d617846660971819890adbcab",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/grocery/dev.txt"}
  - {dest: assets/dmaste/grocery/test.txt, checksum: "1e1551cb090ec242b8e06f5315cf9062",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/grocery/test.txt"}
  - {dest: assets/dmaste/home/dev.txt, checksum: "258fb0d32eb327222f5306d14892fb68",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/dev.txt"}
  - {dest: assets/dmaste/home/test.txt, checksum: "18e1b885313248de1928744d9bd59968",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/test.txt"}
  - {dest: assets/reviews/yelp_reviews.csv, checksum: "d669cda28329b8f4c48230a972b67e61",
     url: "https://raw.githubusercontent.com/VarunTewari01/NLP_Datasets/bfa25094462fbbd089b166f9fa3e2c4935c37a74/yelp_reviews.csv"}
  - {dest: assets/reviews/laptops.csv, checksum: "83896142c04e5523f81a520c830fc313",
     url: "https://raw.githubusercontent.com/Balaji-Bharadwaj/laptop_reviews_analysis_project/6c2a34762cbaf0d396fb64f388ccb0294309d2e9/data/reviews.csv"}
  - {dest: assets/polish-aste/hotels/fold_1/test.txt, extra: true, checksum: "58fb0e58ed6ce36fa52d40c977601cd9",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_1/test.txt"}
  - {dest: assets/polish-aste/hotels/fold_1/train.txt, extra: true, checksum: "653a6ab4e358f35f0798673930e6f0f2",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_1/train.txt"}
  - {dest: assets/polish-aste/hotels/fold_1/valid.txt, extra: true, checksum: "bd9b0c0355213cf56eacd5bd27416523",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_1/valid.txt"}
  - {dest: assets/polish-aste/hotels/fold_10/test.txt, extra: true, checksum: "4f1ae1d229a0536d64de26a9fbe8176a",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_10/test.txt"}
  - {dest: assets/polish-aste/hotels/fold_10/train.txt, extra: true, checksum: "955ce7d497e65428a0db7c962710267a",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_10/train.txt"}
  - {dest: assets/polish-aste/hotels/fold_10/valid.txt, extra: true, checksum: "bf0dcfa7a80a919c72bb5538a13b28cb",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_10/valid.txt"}
  - {dest: assets/polish-aste/hotels/fold_2/test.txt, extra: true, checksum: "3c057c0db14349cf4b07ae7d02aee020",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_2/test.txt"}
  - {dest: assets/polish-aste/hotels/fold_2/train.txt, extra: true, checksum: "dcd4d83cfea011af293fb29c79578a2d",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_2/train.txt"}
  - {dest: assets/polish-aste/hotels/fold_2/valid.txt, extra: true, checksum: "6907a7f8724b39753290d2ac2cec2d5c",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_2/valid.txt"}
  - {dest: assets/polish-aste/hotels/fold_3/test.txt, extra: true, checksum: "50c35ad6be92647e8720a04ef153cbe8",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_3/test.txt"}
  - {dest: assets/polish-aste/hotels/fold_3/train.txt, extra: true, checksum: "f73be70420adc17ec3af102630385222",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_3/train.txt"}
  - {dest: assets/polish-aste/hotels/fold_3/valid.txt, extra: true, checksum: "9fa24f3e0dfe24e4565c6776407c12c5",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_3/valid.txt"}
  - {dest: assets/polish-aste/hotels/fold_4/test.txt, extra: true, checksum: "e103ef8fb82aa9d8dbdb0dbff96082d9",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_4/test.txt"}
  - {dest: assets/polish-aste/hotels/fold_4/train.txt, extra: true, checksum: "18a478a1c46275b9e375702a2cdfb410",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_4/train.txt"}
  - {dest: assets/polish-aste/hotels/fold_4/valid.txt, extra: true, checksum: "7f39fb831e2314f9a3b48fb3f55f704f",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_4/valid.txt"}
  - {dest: assets/polish-aste/hotels/fold_5/test.txt, extra: true, checksum: "4abd32d170c9d5a54d052eca78c92bd6",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_5/test.txt"}
  - {dest: assets/polish-aste/hotels/fold_5/train.txt, extra: true, checksum: "07ef5ce74eab3fdde76c82026331aee1",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_5/train.txt"}
  - {dest: assets/polish-aste/hotels/fold_5/valid.txt, extra: true, checksum: "2fcb9b09eed7bf5bc3606508fa4dd4a2",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_5/valid.txt"}
  - {dest: assets/polish-aste/hotels/fold_6/test.txt, extra: true, checksum: "53cdef168d349e41ed9cfbefb331146f",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_6/test.txt"}
  - {dest: assets/polish-aste/hotels/fold_6/train.txt, extra: true, checksum: "87dc0847e470b9972b833d2eea665d30",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_6/train.txt"}
  - {dest: assets/polish-aste/hotels/fold_6/valid.txt, extra: true, checksum: "b1320a261c673f58b3473da2864235f3",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_6/valid.txt"}
  - {dest: assets/polish-aste/hotels/fold_7/test.txt, extra: true, checksum: "2a7a5a89a284cbc2fb56e87d78f721b1",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_7/test.txt"}
  - {dest: assets/polish-aste/hotels/fold_7/train.txt, extra: true, checksum: "298cf99caf273483374d7eef51d27908",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_7/train.txt"}
  - {dest: assets/polish-aste/hotels/fold_7/valid.txt, extra: true, checksum: "a463e68cf6a7456192b414ea27f897e0",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_7/valid.txt"}
  - {dest: assets/polish-aste/hotels/fold_8/test.txt, extra: true, checksum: "9a70ba6e11ca1e037d07a097dc35566c",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_8/test.txt"}
  - {dest: assets/polish-aste/hotels/fold_8/train.txt, extra: true, checksum: "a21ace5a45da1c88f82a27ac078a9134",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_8/train.txt"}
  - {dest: assets/polish-aste/hotels/fold_8/valid.txt, extra: true, checksum: "7ddd4e161734d940377a2fbb3faf28a6",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_8/valid.txt"}
  - {dest: assets/polish-aste/hotels/fold_9/test.txt, extra: true, checksum: "251a31953a65db17dd94413139c34d79",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_9/test.txt"}
  - {dest: assets/polish-aste/hotels/fold_9/train.txt, extra: true, checksum: "c3ac2c9f2db7e9bb3152c02065554399",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_9/train.txt"}
  - {dest: assets/polish-aste/hotels/fold_9/valid.txt, extra: true, checksum: "d84b4c527b63ff3581f61664f5a7ce04",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/hotels_dataset/folds_list/fold_9/valid.txt"}
  - {dest: assets/polish-aste/products/fold_1/test.txt, extra: true, checksum: "605d1717f98499666ab84a420df52836",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_1/test.txt"}
  - {dest: assets/polish-aste/products/fold_1/train.txt, extra: true, checksum: "87f32a9ba09fce87892f4c2f51ab5f5d",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_1/train.txt"}
  - {dest: assets/polish-aste/products/fold_1/valid.txt, extra: true, checksum: "e1f1a7c3f40588e58ed83c35bb3bba61",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_1/valid.txt"}
  - {dest: assets/polish-aste/products/fold_10/test.txt, extra: true, checksum: "640320002f952d84584265176734f429",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_10/test.txt"}
  - {dest: assets/polish-aste/products/fold_10/train.txt, extra: true, checksum: "97a81c73c7b73613f8297c989b7e3511",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_10/train.txt"}
  - {dest: assets/polish-aste/products/fold_10/valid.txt, extra: true, checksum: "66c8f1e770297904ed329582114370dc",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_10/valid.txt"}
  - {dest: assets/polish-aste/products/fold_2/test.txt, extra: true, checksum: "5ed3c74bad74639f70ae64b840393f8a",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_2/test.txt"}
  - {dest: assets/polish-aste/products/fold_2/train.txt, extra: true, checksum: "e75e77eee63fa8cbb2476228f91035ff",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_2/train.txt"}
  - {dest: assets/polish-aste/products/fold_2/valid.txt, extra: true, checksum: "61026504e6a4bd24ab8524da452e7c0e",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_2/valid.txt"}
  - {dest: assets/polish-aste/products/fold_3/test.txt, extra: true, checksum: "4e8f7b10776ff91705cacbee3f8eb0c7",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_3/test.txt"}
  - {dest: assets/polish-aste/products/fold_3/train.txt, extra: true, checksum: "f199f7a6bf6345e056fa2c288364a5e1",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_3/train.txt"}
  - {dest: assets/polish-aste/products/fold_3/valid.txt, extra: true, checksum: "9e418b4be2e85884516cc81713a2f99f",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_3/valid.txt"}
  - {dest: assets/polish-aste/products/fold_4/test.txt, extra: true, checksum: "f2957981a5842d8b3934db5ac1ce828f",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_4/test.txt"}
  - {dest: assets/polish-aste/products/fold_4/train.txt, extra: true, checksum: "6e9a12019a337dea2d56286754de4468",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_4/train.txt"}
  - {dest: assets/polish-aste/products/fold_4/valid.txt, extra: true, checksum: "50e58114b95c9b9a0d2aa2983250fd32",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_4/valid.txt"}
  - {dest: assets/polish-aste/products/fold_5/test.txt, extra: true, checksum: "1fcc046ef47147b61c09141a94add597",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_5/test.txt"}
  - {dest: assets/polish-aste/products/fold_5/train.txt, extra: true, checksum: "af27d24eb9d747b8b26d0fcb9903750f",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_5/train.txt"}
  - {dest: assets/polish-aste/products/fold_5/valid.txt, extra: true, checksum: "820ec54e88bd60335ccdee6a103c4352",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_5/valid.txt"}
  - {dest: assets/polish-aste/products/fold_6/test.txt, extra: true, checksum: "cab4f75f0dee804a06b2e462a5b8e817",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_6/test.txt"}
  - {dest: assets/polish-aste/products/fold_6/train.txt, extra: true, checksum: "df501c83933a18e1d196283196acf88d",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_6/train.txt"}
  - {dest: assets/polish-aste/products/fold_6/valid.txt, extra: true, checksum: "397ab4cd0ebd552f70eecbb0bacb3b04",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_6/valid.txt"}
  - {dest: assets/polish-aste/products/fold_7/test.txt, extra: true, checksum: "0736bf1541a889a04fe3bba8cdd58a69",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_7/test.txt"}
  - {dest: assets/polish-aste/products/fold_7/train.txt, extra: true, checksum: "d742e48439af283904417382d211cd7c",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_7/train.txt"}
  - {dest: assets/polish-aste/products/fold_7/valid.txt, extra: true, checksum: "ca53cdc3262b6d1c74daa6f28846ceac",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_7/valid.txt"}
  - {dest: assets/polish-aste/products/fold_8/test.txt, extra: true, checksum: "40a56fa23e3c2d5ab258ee8c479961eb",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_8/test.txt"}
  - {dest: assets/polish-aste/products/fold_8/train.txt, extra: true, checksum: "7310ccdae1ea6c5e419825e8a9862f13",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_8/train.txt"}
  - {dest: assets/polish-aste/products/fold_8/valid.txt, extra: true, checksum: "99047d4c27586e3f58c7c4a5c7ca9fe7",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_8/valid.txt"}
  - {dest: assets/polish-aste/products/fold_9/test.txt, extra: true, checksum: "b9852dfe3dd2ccd3d55e3010b71c2614",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_9/test.txt"}
  - {dest: assets/polish-aste/products/fold_9/train.txt, extra: true, checksum: "42d8ec6189d9b25f831b52ee9ecbd107",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_9/train.txt"}
  - {dest: assets/polish-aste/products/fold_9/valid.txt, extra: true, checksum: "8375ad002d29b5ebf5f08cd09f804023",
     url: "https://raw.githubusercontent.com/NaIwo/Polish-ASTE-Datasets/b826a0ea3721c9f1bf14c304b04dbffb595a5fa8/products_dataset/folds_list/fold_9/valid.txt"}
