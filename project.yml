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
  bundle: [gold, teacher-en, label-en, students-en]
  bundle-multilingual: [gold, teacher-xx, students-xx]

commands:
  - name: assets
    help: Fetch the raw data and check it
    script:
      - >-
        python -m research workflow fetch ${vars.dataset}

  - name: convert
    help: Make the splits, and the reviews for pretraining
    script:
      - >-
        python -m research workflow prepare ${vars.dataset} ${vars.source} corpus/${vars.dataset}
    deps:
      - ${vars.source}
    outputs:
      - corpus/${vars.dataset}

  - name: train-aste-transformer
    help: Train aste_transformer on gold
    script:
      - >-
        python -m research workflow train configs/aste_transformer_${vars.size}.cfg corpus/${vars.dataset}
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
        python -m research workflow train configs/trans_aste_${vars.size}.cfg corpus/${vars.dataset}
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
        python -m research workflow train configs/aste_transformer_${vars.size}.cfg corpus/${vars.dataset}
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
        python -m research workflow train configs/trans_aste_${vars.size}.cfg corpus/${vars.dataset}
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
        python -m research workflow package
        ${vars.work}/${vars.size}-aste_transformer-pretrained-${vars.dataset}-${vars.seed}/model-tuned
        ${vars.work}/${vars.size}-aste_transformer-pretrained-${vars.dataset}-${vars.seed}/scores.json
        packages/aste_transformer_${vars.dataset}
      - >-
        python -m research workflow package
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

  - name: gold
    help: Write the public gold and our own labels as lessons
    script:
      - >-
        python -m research workflow fetch all
      - >-
        python -m research distil gold assets ${vars.work}/gold
    deps:
      - research/labels
      - tests/pipeline/cases.jsonl
    outputs:
      - ${vars.work}/gold

  - name: teacher-en
    help: Train the English teacher on public gold and the first round, then on all our labels
    script:
      - >-
        python -m research distil teach configs/teacher.cfg ${vars.work}/en/wide
        ${vars.work}/gold/public-en.jsonl.gz=0.2 ${vars.work}/gold/benchmark.jsonl.gz=0.5
        ${vars.work}/gold/own-en/1.jsonl.gz=0.75 --dev ${vars.work}/gold/own-en.dev.spacy --steps 450 --encoder
        FacebookAI/roberta-base --frozen-layers 3 --change training.batcher.size=1024 --gpu-id ${vars.gpu}
      - >-
        python -m research distil teach configs/teacher.cfg ${vars.work}/en/teacher ${vars.work}/gold/own-en
        ${vars.work}/gold/written-en ${vars.work}/gold/benchmark.jsonl.gz=0.5 --dev
        ${vars.work}/gold/own-en.dev.spacy --steps 1000 --start ${vars.work}/en/wide/model-best --frozen-layers 3
        --gpu-id ${vars.gpu}
    deps:
      - configs/teacher.cfg
      - ${vars.work}/gold
    outputs:
      - ${vars.work}/en/teacher/model-best

  - name: label-en
    help: Have it label English sentences
    script:
      - >-
        python -m research distil gather assets ${vars.work}/en/text 90000
      - >-
        python -m research distil label ${vars.work}/en/teacher/model-best ${vars.work}/en/text
        ${vars.work}/en/labels --gpu-id ${vars.gpu}
    deps:
      - ${vars.work}/en/teacher/model-best
    outputs:
      - ${vars.work}/en/labels

  - name: students-en
    help: Rebuild the weights in spacy_aste/pipeline/bundled/en
    script:
      - >-
        python -m research distil shrink sentence-transformers/all-MiniLM-L6-v2 ${vars.work}/en/student
        ${vars.work}/en/text ${vars.work}/gold/own-en --layers 0,1,2,3 --neurons 512 --whole-words
      - >-
        python -m research distil teach configs/student.cfg ${vars.work}/en/pair-search ${vars.work}/en/labels
        ${vars.work}/gold/own-en=2 ${vars.work}/gold/written-en=5 ${vars.work}/gold/benchmark.jsonl.gz=2
        ${vars.work}/gold/foreign.jsonl.gz=0.6 --dev ${vars.work}/gold/own-en.dev.spacy --steps 3000 --encoder
        ${vars.work}/en/student --noisy --gpu-id ${vars.gpu}
      - >-
        python -m research distil teach configs/student.cfg ${vars.work}/en/polished ${vars.work}/en/labels=0.25
        ${vars.work}/gold/own-en=0.75 ${vars.work}/gold/written-en=2 ${vars.work}/gold/written-en/3.jsonl.gz=2
        ${vars.work}/gold/benchmark.jsonl.gz ${vars.work}/gold/foreign.jsonl.gz=0.25 --dev
        ${vars.work}/gold/own-en.dev.spacy --noisy --steps 700 --start ${vars.work}/en/pair-search/model-best
        --change training.optimizer.learn_rate.initial_rate=2.5e-4 --gpu-id ${vars.gpu}
      - >-
        python -m research distil shrink ${vars.work}/en/polished/model-best ${vars.work}/en/trained
      - >-
        python -m research distil teach configs/student_trans_aste.cfg ${vars.work}/en/transition
        ${vars.work}/en/labels=0.25 ${vars.work}/gold/own-en=0.75 ${vars.work}/gold/written-en=2
        ${vars.work}/gold/written-en/3.jsonl.gz=2 ${vars.work}/gold/benchmark.jsonl.gz
        ${vars.work}/gold/foreign.jsonl.gz=0.25 --dev ${vars.work}/gold/own-en.dev.spacy --noisy --steps 900
        --encoder ${vars.work}/en/trained --gpu-id ${vars.gpu}
      - >-
        python -m research distil bundle en ${vars.work}/en/polished/model-best
        ${vars.work}/en/transition/model-best --dev ${vars.work}/gold/own-en.dev.spacy --gold
        ${vars.work}/gold/own-en --gold ${vars.work}/gold/written-en --gold ${vars.work}/gold/public-en.jsonl.gz
        --gold ${vars.work}/gold/benchmark.jsonl.gz
    deps:
      - configs/student.cfg
      - configs/student_trans_aste.cfg
      - ${vars.work}/en/labels
    outputs:
      - spacy_aste/pipeline/bundled/en

  - name: phrases
    help: Rebuild the phrase vectors behind themes and topics
    script:
      - >-
        python -m research phrases gather assets ${vars.work}/phrases/material.json
      - >-
        python -m research phrases fit ${vars.work}/phrases/material.json
    deps:
      - research/phrases/lexicon
    outputs:
      - spacy_aste/pipeline/bundled/phrases

  - name: teacher-xx
    help: Train the multilingual teacher on English, then on every language
    script:
      - >-
        python -m research distil gather assets ${vars.work}/xx/text 90000 --no-english
      - >-
        python -m research distil shrink sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
        ${vars.work}/xx/encoder ${vars.work}/xx/text ${vars.work}/gold/own-en/1.jsonl.gz
        ${vars.work}/gold/written-en/1.jsonl.gz --pieces 90000
      - >-
        python -m research distil teach configs/multilingual.cfg ${vars.work}/xx/english
        ${vars.work}/gold/own-en/1.jsonl.gz ${vars.work}/gold/written-en/1.jsonl.gz
        ${vars.work}/gold/public-en.jsonl.gz=0.05 --dev ${vars.work}/gold/own-en.dev.spacy --steps 400 --encoder
        ${vars.work}/xx/encoder --gpu-id ${vars.gpu}
      - >-
        python -m research distil teach configs/multilingual.cfg ${vars.work}/xx/teacher ${vars.work}/gold/own-xx
        ${vars.work}/gold/written-xx/1.jsonl.gz ${vars.work}/gold/own-en/2.jsonl.gz=0.3 ${vars.work}/gold/written-en=0.3
        --dev ${vars.work}/gold/own-xx.dev.spacy --steps 1450 --start ${vars.work}/xx/english/model-best --gpu-id
        ${vars.gpu}
    deps:
      - configs/multilingual.cfg
      - ${vars.work}/gold
    outputs:
      - ${vars.work}/xx/text
      - ${vars.work}/xx/teacher/model-best

  - name: students-xx
    help: Rebuild the weights in spacy_aste/pipeline/bundled/xx
    script:
      - >-
        python -m research distil shrink ${vars.work}/xx/teacher/model-best ${vars.work}/xx/student
        ${vars.work}/xx/text --layers 0,2,4,6,9,11 --neurons 1024
      - >-
        python -m research distil teach configs/multilingual.cfg ${vars.work}/xx/pair-search
        ${vars.work}/gold/own-xx ${vars.work}/gold/written-xx/1.jsonl.gz
        ${vars.work}/gold/own-en=0.15 ${vars.work}/gold/written-en=0.3 --dev ${vars.work}/gold/own-xx.dev.spacy
        --steps 1200 --encoder ${vars.work}/xx/student --guide ${vars.work}/xx/teacher/model-best --change
        training.batcher.size=1536 --change training.optimizer.learn_rate.initial_rate=4e-4 --gpu-id ${vars.gpu}
      - >-
        python -m research distil shrink ${vars.work}/xx/pair-search/model-best ${vars.work}/xx/trained
      - >-
        python -m research distil teach configs/student_trans_aste.cfg ${vars.work}/xx/transition
        ${vars.work}/gold/own-xx ${vars.work}/gold/written-xx/1.jsonl.gz
        ${vars.work}/gold/own-en=0.15 ${vars.work}/gold/written-en=0.3 --dev ${vars.work}/gold/own-xx.dev.spacy
        --steps 700 --encoder ${vars.work}/xx/trained --change 'nlp.lang="xx"'  --gpu-id ${vars.gpu}
      - >-
        python -m research distil teach configs/multilingual.cfg ${vars.work}/xx/polished
        ${vars.work}/gold/own-xx ${vars.work}/gold/written-xx=2 ${vars.work}/gold/own-en/3.jsonl.gz=0.4
        ${vars.work}/gold/own-en/2.jsonl.gz=0.2 ${vars.work}/gold/written-en=0.5 --dev ${vars.work}/gold/own-xx.dev.spacy
        --steps 1400 --start ${vars.work}/xx/pair-search/model-best --change training.batcher.size=1536
        --change training.optimizer.learn_rate.initial_rate=3e-4 --gpu-id ${vars.gpu}
      - >-
        python -m research distil blend ${vars.work}/xx/pair-search/model-best ${vars.work}/xx/polished/model-best
        ${vars.work}/xx/blended
      - >-
        python -m research distil graft ${vars.work}/xx/transition/model-best ${vars.work}/xx/blended
        ${vars.work}/xx/grafted
      - >-
        python -m research distil teach configs/student_trans_aste.cfg ${vars.work}/xx/settled
        ${vars.work}/gold/own-xx ${vars.work}/gold/written-xx ${vars.work}/gold/own-en/3.jsonl.gz=0.5
        --dev ${vars.work}/gold/own-xx.dev.spacy --steps 240 --start ${vars.work}/xx/grafted
        --change 'nlp.lang="xx"' --change training.optimizer.learn_rate.initial_rate=1e-4 --gpu-id ${vars.gpu}
      - >-
        python -m research distil bundle xx ${vars.work}/xx/blended
        ${vars.work}/xx/settled/model-best --dev ${vars.work}/gold/own-xx.dev.spacy --gold
        ${vars.work}/gold/own-xx --gold ${vars.work}/gold/own-en --gold ${vars.work}/gold/written-en --gold
        ${vars.work}/gold/written-xx
    deps:
      - configs/multilingual.cfg
      - configs/student_trans_aste.cfg
      - ${vars.work}/xx/teacher/model-best
    outputs:
      - spacy_aste/pipeline/bundled/xx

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
  - {dest: assets/memd/Books/Dev.json, checksum: "5981b1e3d6642543b30d3d88fcd8666f",
     url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Books/Dev.json"}
  - {dest: assets/memd/Books/Test.json, checksum: "9064ce59ba9a9a984f0f4a28a866c855",
     url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Books/Test.json"}
  - {dest: assets/memd/Books/Train.json, extra: true, checksum: "164a03d78ce1700dabeb2df45a2f5a3b",
     url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Books/Train.json"}
  - {dest: assets/memd/Clothing/Dev.json, checksum: "8f95f68cdaba954df3e2fe8107feb919",
     url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Clothing/Dev.json"}
  - {dest: assets/memd/Clothing/Test.json, checksum: "dbcbe2b368bea71cf29a6b30b63a88e7",
     url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Clothing/Test.json"}
  - {dest: assets/memd/Clothing/Train.json, extra: true, checksum: "8fac8940f26358b3434f505ce45807cd",
     url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Clothing/Train.json"}
  - {dest: assets/memd/Hotel/Dev.json, checksum: "adbeb7ca23f9cc1a939d88936c594229",
     url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Hotel/Dev.json"}
  - {dest: assets/memd/Hotel/Test.json, checksum: "4e7e24db5083b0006ee1dfe1fadb91cb",
     url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Hotel/Test.json"}
  - {dest: assets/memd/Hotel/Train.json, extra: true, checksum: "0e1699de1d3018386842feac92ed3bb9",
     url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Hotel/Train.json"}
  - {dest: assets/memd/Laptop/Dev.json, checksum: "d998c1d4be0f67301985e47d01aa6119",
     url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Laptop/Dev.json"}
  - {dest: assets/memd/Laptop/Test.json, checksum: "f79aa764a5f113aaba28a4986822a85d",
     url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Laptop/Test.json"}
  - {dest: assets/memd/Laptop/Train.json, extra: true, checksum: "7dec40e06082921b84fa1c8782bd3bbe",
     url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Laptop/Train.json"}
  - {dest: assets/memd/Restaurant/Dev.json, checksum: "bd11a88417b1a145045fd5b1a5a0af30",
     url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Restaurant/Dev.json"}
  - {dest: assets/memd/Restaurant/Test.json, checksum: "53d9ce13f485eb84f75adcb67e268ae0",
     url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Restaurant/Test.json"}
  - {dest: assets/memd/Restaurant/Train.json, extra: true, checksum: "7586569c2c5e780dd59c6f5a2af32757",
     url: "https://raw.githubusercontent.com/NUSTM/MEMD-ABSA/34dd1d96d716e076c6b3ac5cea35505a726155ba/MEMD_ABSA_Dataset/Restaurant/Train.json"}
  - {dest: assets/dmaste/unlabelled/book.txt, extra: true, checksum: "9c2bf9e3232c811607500838b9f6f0e6",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/book.txt"}
  - {dest: assets/dmaste/unlabelled/fashion.txt, extra: true, checksum: "da833277f8f2ec195b5ec83ad17f70bd",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/fashion.txt"}
  - {dest: assets/dmaste/unlabelled/home.txt, extra: true, checksum: "7e2a2614d1ebb314ece80e7cb590b625",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/amazon/home.txt"}
  - {dest: assets/dmaste/beauty/train.txt, extra: true, checksum: "cd0f85a10d0431d3c8c543c9d8763655",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/beauty/train.txt"}
  - {dest: assets/dmaste/electronics/train.txt, extra: true, checksum: "21bd620d6ed67601df57fd08b1604a52",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/electronics/train.txt"}
  - {dest: assets/dmaste/fashion/train.txt, extra: true, checksum: "386c3046ef9192ef31c84f2daca6bf96",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/fashion/train.txt"}
  - {dest: assets/dmaste/home/train.txt, extra: true, checksum: "df9b7ef18d85226dbd5462824cdf095e",
     url: "https://raw.githubusercontent.com/NJUNLP/DMASTE/1be462cd7dd1479b314cc85234a59e8bc7cdf89b/dataset/home/train.txt"}
  - {dest: assets/reviews/sentiment.dev.0, extra: true, checksum: "3a1e01b62ee43e9522bc3e89b2cecb04",
     url: "https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp/sentiment.dev.0"}
  - {dest: assets/reviews/sentiment.dev.1, extra: true, checksum: "fbf152e2b2d3b8d44a9abc701dbf14ab",
     url: "https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp/sentiment.dev.1"}
  - {dest: assets/reviews/sentiment.test.0, extra: true, checksum: "241fb635b9bd6d04d3c4f85f45ac7253",
     url: "https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp/sentiment.test.0"}
  - {dest: assets/reviews/sentiment.test.1, extra: true, checksum: "82e3b777f443e5361a0b39e4a6f36564",
     url: "https://raw.githubusercontent.com/shentianxiao/language-style-transfer/f078a9d342705ea62b04dd3ac5926d3467c2ac63/data/yelp/sentiment.test.1"}
  - {dest: assets/reviews/CEBaB-v1.1.zip, extra: true, checksum: "32870e9587058eb2f48dc57fe24dde29",
     url: "https://raw.githubusercontent.com/CEBaBing/CEBaB/40e68518fe66a3b5e53b52741c5b180c8a096295/CEBaB-v1.1.zip"}
  - {dest: assets/reviews/apps.csv, extra: true, checksum: "1f687b694659f11ff469cd54898924f1",
     url: "https://raw.githubusercontent.com/pycaret/datasets/6999ad055606031b6c24d26e5a0ed71fede11f5f/data/common/amazon.csv"}
  - {dest: assets/reviews/amazon_alexa.tsv, extra: true, checksum: "c0933b50546b8d03d39f8463d74c772c",
     url: "https://raw.githubusercontent.com/NikhitaMethwani/Amazon-Alexa-Review-Using-Sentiment-Analysis/ad38c3de1eea028a3ff0d88399e96f542bec358b/amazon_alexa.tsv"}
  - {dest: "assets/reviews/Amazon laptop reviews.xlsx", extra: true, checksum: "ff796fb0e37fe3d51266ef4b13fb2dd4",
     url: "https://raw.githubusercontent.com/RockonCode/Performance-Analysis-of-Text-Processing-for-Laptop-Reviews/3a8dc36ad00e9d7ed9650470cc3114bea082331e/Amazon%20laptop%20reviews.xlsx"}
  - {dest: assets/reviews/app_complaints.txt, extra: true, checksum: "c74af77e327f2d3a4626771d8efcf852",
     url: "https://raw.githubusercontent.com/amitt001/Android-App-Reviews-Dataset/30461678c9f854685f328c0d6f03c0be6bc1797d/negative10k.txt"}
  - {dest: assets/reviews/lounges.csv, extra: true, checksum: "f31a9cea2da03055315e5ae3790c18b9",
     url: "https://raw.githubusercontent.com/quankiquanki/skytrax-reviews-dataset/bd4997cbfce42aeef9281818560e845adc5382f0/data/lounge.csv"}
  - {dest: assets/reviews/seats.csv, extra: true, checksum: "962ff49d1ec1bf35f443385729516ce1",
     url: "https://raw.githubusercontent.com/quankiquanki/skytrax-reviews-dataset/bd4997cbfce42aeef9281818560e845adc5382f0/data/seat.csv"}
  - {dest: assets/reviews/medicines.tsv, extra: true, checksum: "fb35d3d04398e81c83028140c904fa43",
     url: "https://raw.githubusercontent.com/nlei1/csvs-for-proj/278fee3513ee3fcd053ef3137ade284314222261/drugLibTrain_raw.tsv"}
  - {dest: assets/reviews/hotels_train.csv, extra: true, checksum: "c6ebff530978671cbc81f00f476bc56c",
     url: "https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/tripadvisor/splits/train.csv"}
  - {dest: assets/reviews/hotels_test.csv, extra: true, checksum: "bbe7b9c116bb64047b2a72fc2039ed01",
     url: "https://raw.githubusercontent.com/megagonlabs/SubjQA/6ea88c77802798b4a09a8218bd6bbde5b9cf4278/SubjQA/tripadvisor/splits/test.csv"}
  - {dest: assets/reviews/bank_fr_nl.csv, extra: true, checksum: "27ef67ad6cac80c4d6909cd2ac94818f",
     url: "https://raw.githubusercontent.com/jean-cheramy/keytrade-trustpilot-analysis/c9e8fbf1cc040a64b05cfb9d787697fdaa96a912/src/data/reviews_simple.csv"}
  - {dest: assets/reviews/employers_pt.csv, extra: true, checksum: "0d2fba64c031adb7e746593fa56a063b",
     url: "https://raw.githubusercontent.com/stevillis/glassdoor-reviews-analysis-nlp/beaeae99ea9a9b07fd1cb5cdf9f96aa55c166507/data_preparation/glassdoor_reviews.csv"}
  - {dest: assets/reviews/apps_fr.csv, extra: true, checksum: "4beecadc5650450e02effebb0a0d91d6",
     url: "https://raw.githubusercontent.com/Jl-wei/APIA2022-French-user-reviews-classification-dataset/c8fd015f526d9c93d4726122ae845296d46fb5a8/data/Garmin%20Connect.csv"}
  - {dest: assets/reviews/shopping_zh.zip, extra: true, checksum: "a8253bc562d3b935e686e046591dd1cd",
     url: "https://raw.githubusercontent.com/SophonPlus/ChineseNlpCorpus/a0b781d72158bde242c0626c9e354d2b328865ff/datasets/online_shopping_10_cats/online_shopping_10_cats.zip"}
  - {dest: assets/reviews/delivery_zh.csv, extra: true, checksum: "d2500508a949d0788fab988794937be5",
     url: "https://raw.githubusercontent.com/SophonPlus/ChineseNlpCorpus/a0b781d72158bde242c0626c9e354d2b328865ff/datasets/waimai_10k/waimai_10k.csv"}
  - {dest: assets/oats/food.xml, extra: true, checksum: "df8300f519677c71b9ac394763e8eebc",
     url: "https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/amazon_ff/quads/Amazon_FF.xml"}
  - {dest: assets/oats/hotels.xml, extra: true, checksum: "533e56aa07d3977ba08796d6a8f54359",
     url: "https://raw.githubusercontent.com/RiTUAL-UH/OATS-ABSA/2089631462f06fc0d0ac07186fa65236e19784ce/data/hotels/quads/Hotels_corr.xml"}
  - {dest: assets/shoes/train.txt, extra: true, checksum: "a4ce4d69d38e63cac238417eb7ab6015",
     url: "https://raw.githubusercontent.com/qwzhaox/Shoes-ACOSI/c1214bb2cb4e80bbc728e26ff7e6fbb837a01009/data/acosi_dataset/shoes/train.txt"}
  - {dest: assets/shoes/dev.txt, extra: true, checksum: "07579816c38b9564d4d66ff4fee15d44",
     url: "https://raw.githubusercontent.com/qwzhaox/Shoes-ACOSI/c1214bb2cb4e80bbc728e26ff7e6fbb837a01009/data/acosi_dataset/shoes/dev.txt"}
  - {dest: assets/shoes/test.txt, extra: true, checksum: "86625b35ae7aba360a98fa111217117a",
     url: "https://raw.githubusercontent.com/qwzhaox/Shoes-ACOSI/c1214bb2cb4e80bbc728e26ff7e6fbb837a01009/data/acosi_dataset/shoes/test.txt"}
  - {dest: assets/czech/train.txt, extra: true, checksum: "bcf683d1f2971e8c0259063000241048",
     url: "https://raw.githubusercontent.com/biba10/Czech-ABSA-Opinion-Dataset-Benchmark/5e51cebfff9458c0f9b0bdc48399a31d96362fc7/data/cs/acos/train.txt"}
  - {dest: assets/czech/dev.txt, extra: true, checksum: "4e0f3be30f55c90ed40cd0b30c98634f",
     url: "https://raw.githubusercontent.com/biba10/Czech-ABSA-Opinion-Dataset-Benchmark/5e51cebfff9458c0f9b0bdc48399a31d96362fc7/data/cs/acos/dev.txt"}
  - {dest: assets/czech/test.txt, extra: true, checksum: "5722402b23399ab193e1d2c7ddfc66cc",
     url: "https://raw.githubusercontent.com/biba10/Czech-ABSA-Opinion-Dataset-Benchmark/5e51cebfff9458c0f9b0bdc48399a31d96362fc7/data/cs/acos/test.txt"}
  - {dest: assets/opener/en/train.json, extra: true, checksum: "22d6b09566b5ebc0516ae31106f07fdd",
     url: "https://raw.githubusercontent.com/jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data/opener_en/train.json"}
  - {dest: assets/opener/en/dev.json, extra: true, checksum: "645e6f801b1fb8c6f9bdab816983b2e3",
     url: "https://raw.githubusercontent.com/jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data/opener_en/dev.json"}
  - {dest: assets/opener/en/test.json, extra: true, checksum: "f2c074033f94a3386f224430d6f21ccc",
     url: "https://raw.githubusercontent.com/jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data/opener_en/test.json"}
  - {dest: assets/opener/es/train.json, extra: true, checksum: "e769493123f3ab3543d120839e28e896",
     url: "https://raw.githubusercontent.com/jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data/opener_es/train.json"}
  - {dest: assets/opener/es/dev.json, extra: true, checksum: "19358ddba0ca854bc8697fad0909d487",
     url: "https://raw.githubusercontent.com/jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data/opener_es/dev.json"}
  - {dest: assets/opener/es/test.json, extra: true, checksum: "a65cd554acf85ed0edaafac231509df0",
     url: "https://raw.githubusercontent.com/jerbarnes/semeval22_structured_sentiment/aa65f2c9fd65a1b7f31b96878da8912b8ff3f67c/data/opener_es/test.json"}
  - {dest: assets/opener/de, extra: true, git: {path: kaf, branch: "b905e4ca036fd3eff2a0adbaa0be2c79f5302c27",
     repo: "https://github.com/opener-project/opinion_annotations_de"}}
  - {dest: assets/opener/fr, extra: true, git: {path: kaf, branch: "83eff8a37ce53a01fc204ec37fc064e9c820120f",
     repo: "https://github.com/opener-project/opinion_annotations_fr"}}
  - {dest: assets/opener/it, extra: true, git: {path: kaf, branch: "ccaeb303d86acac6f0429325cc3fdbad644d0fcd",
     repo: "https://github.com/opener-project/opinion_annotations_it"}}
  - {dest: assets/m-absa, extra: true, git: {path: data, branch: "cb3121a91b23bde670762f1d7a57d3f5f0c6bbbb",
     repo: "https://github.com/swaggy66/M-ABSA"}}
