"""What the functions of the Python interface take."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd
from scipy.sparse import sparray, spmatrix

from sortal.files import PathLike

TableInput: TypeAlias = PathLike | pd.DataFrame
CorpusInput: TypeAlias = TableInput | Iterable[PathLike]
TermsInput: TypeAlias = TableInput | Iterable[str]

_Pins: TypeAlias = TableInput | Mapping[str, str]
PinsInput: TypeAlias = _Pins | Sequence[_Pins]

_Matrix: TypeAlias = np.ndarray | sparray | spmatrix
_Observations: TypeAlias = TableInput | _Matrix | tuple[_Matrix, Sequence[str], Sequence[str]]
ObservationsInput: TypeAlias = _Observations | Sequence[_Observations]
