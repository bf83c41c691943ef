"""The baseline: a bare float32 forward pass of RoBERTa-base over text that is ready to run."""

from time import perf_counter

import torch
from thinc.api import get_torch_default_device
from transformers import AutoModel, AutoTokenizer, logging

from spacy_aste.text.words import split_sentences

NAME = "FacebookAI/roberta-base"


def sentences_of(texts: list[str]) -> list[str]:
    return [
        text[words[0].start : words[-1].end] for text in texts for words in split_sentences(text)
    ]


class Baseline:
    def __init__(self) -> None:
        logging.set_verbosity_error()
        logging.disable_progress_bar()
        self.device = get_torch_default_device()
        self.tokenizer = AutoTokenizer.from_pretrained(NAME)
        self.model = AutoModel.from_pretrained(
            NAME, dtype=torch.float32, add_pooling_layer=False
        ).to(self.device)
        self.seconds(["Warm up the model. " * 5] * 8)

    @torch.inference_mode()
    def seconds(self, texts: list[str], *, batch_size: int = 32) -> float:
        """Splitting, tokenising and sorting are not timed."""
        rows = sorted(self.tokenizer(sentences_of(texts), truncation=True)["input_ids"], key=len)
        batches = [
            self.tokenizer.pad({"input_ids": rows[i : i + batch_size]}, return_tensors="pt").to(
                self.device
            )
            for i in range(0, len(rows), batch_size)
        ]
        start = perf_counter()
        for batch in batches:
            self.model(**batch).last_hidden_state[0, 0, 0].item()  # Waits for a GPU to finish.
        return perf_counter() - start
