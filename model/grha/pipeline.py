"""Every step from text to verdict but the network, which the caller runs where it likes."""

from collections.abc import Callable, Sequence

from tokenizers import Tokenizer

from grha.decoding import Decoder, Reading, add_identifiers
from grha.files import TOKENIZER, Model
from grha.identifiers import find_identifiers
from grha.language import is_foreign
from grha.text import Reader, Window
from grha.verdict import MAX_TEXT_LENGTH, Verdict, not_checked


class Pipeline:
    def __init__(self, model: Model) -> None:
        self.reader = Reader(Tokenizer.from_file(str(model.folder / TOKENIZER)))
        self.decoder = Decoder(model.network["aspects"], model.thresholds)

    def verdicts(self, texts: Sequence[str], read: Callable[[list[Window]], list[Reading]]) -> list[Verdict]:
        windows_by_text = [
            [] if len(text) > MAX_TEXT_LENGTH or is_foreign(text) else self.reader.read(text) for text in texts
        ]
        readings = iter(read([window for windows in windows_by_text for window in windows]))
        verdicts = []
        for text, windows in zip(texts, windows_by_text, strict=True):
            if len(text) > MAX_TEXT_LENGTH:
                verdicts.append(not_checked("too_long"))
                continue
            if windows:
                verdict = self.decoder.verdict(text, windows, [next(readings) for _ in windows])
            else:
                verdict = not_checked("language")
            verdicts.append(add_identifiers(text, verdict, find_identifiers(text)))
        return verdicts
