"""From the gathered text to the bundled table."""

from collections.abc import Iterable
from pathlib import Path

from spacy_aste.encoders.phrases import Floats, save_table
from spacy_aste.files.saving import replacing_folder

from .english import fit_english
from .gathering import Material
from .teachers import ENGLISH, MULTILINGUAL, teach
from .translating import fit_others
from .vocabulary import choose_vocabulary


def fit_table(material: Material, output: Path, *, cache: Path) -> int:
    """Write the table to the folder `output`, and return how many entries it has."""

    def taught(model: str, entries: Iterable[str]) -> Floats:
        return teach(model, [" ".join(entry.split()) for entry in entries], cache)

    vocabulary = choose_vocabulary(material)
    teachers = [taught(model, vocabulary.english) for model in (ENGLISH, MULTILINGUAL)]
    english = fit_english(vocabulary, material, teachers)
    rows = fit_others(
        vocabulary, material, english, taught(MULTILINGUAL, vocabulary.entries.scores)
    )
    with replacing_folder(output, marker="table.safetensors") as draft:
        save_table(draft, vocabulary.entries, rows)
    return len(rows.vectors)
