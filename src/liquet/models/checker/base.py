"""The public model that the checker's own weights are added to: one revision of it, known by its hashes."""

import hashlib
import sys
from collections.abc import Iterable
from pathlib import Path

from liquet.models.hub import ModelUnavailable

NAME = "cross-encoder/nli-deberta-v3-base"
REVISION = "6c749ce3425cd33b46d187e45b92bbf96ee12ec7"
LICENCE = "Apache-2.0"
WEIGHTS, TOKENIZER = "model.safetensors", "tokenizer.json"
GRAPH, ADAPTERS, CALIBRATION = "checker.onnx", "adapters.npz", "calibration.json"  # our own files
SHIPPED = Path(__file__).parent
_SHA256 = {
    TOKENIZER: "5124ef2ead1a10a717703bc436de7f353da76d6340e4587719b42b1693707964",
    WEIGHTS: "d8148c6d49e0a7925134294c56326c71fe0ab1dc390e37355e00c7efbb488afa",
}
_SIZE = 737_726_552


def base_folder() -> Path:
    """From the Hugging Face cache. The network is used only when it is not there. `checked` tests its hashes."""
    from huggingface_hub import try_to_load_from_cache

    found = [try_to_load_from_cache(NAME, file, revision=REVISION) for file in _SHA256]
    return Path(str(found[0])).parent if all(isinstance(each, str) for each in found) else download()


def download(folder: Path | None = None) -> Path:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    if folder:
        _check(folder, [each for each in _SHA256 if (folder / each).exists()])  # another model's files stay
    print(f"Downloading {NAME} ({_SIZE // 10**6} MB, {LICENCE}), once. No dossier is sent.", file=sys.stderr)
    try:
        get_hf_file_metadata(hf_hub_url(NAME, TOKENIZER, revision=REVISION))  # offline, a download retries for 20 s
        files = [hf_hub_download(NAME, file, revision=REVISION, local_dir=folder) for file in _SHA256]
    except Exception as error:  # the hub's client raises its own errors, and those of its HTTP library
        raise ModelUnavailable(
            f"The model {NAME} is not on this computer, and could not be downloaded ({type(error).__name__}). "
            "Run `liquet model fetch --out FOLDER` where there is a network, and give that folder as --model."
        ) from error
    return checked(Path(files[0]).parent)


def has_base(folder: Path) -> bool:
    """By size alone, so that a damaged copy is reported and not taken for another model."""
    files = [folder / each for each in _SHA256]
    return all(map(Path.is_file, files)) and (files[1].stat().st_size == _SIZE or not (folder / "config.json").exists())


def checked(folder: Path) -> Path:
    _check(folder, _SHA256)
    return folder


def _check(folder: Path, names: Iterable[str]) -> None:
    for name in names:
        with (folder / name).open("rb") as file:
            if hashlib.file_digest(file, "sha256").hexdigest() != _SHA256[name]:
                raise ModelUnavailable(
                    f"{(folder / name).resolve()} is damaged, or is not from {NAME} at revision {REVISION[:7]}. "
                    "Delete it, and run `liquet model fetch`."
                )
