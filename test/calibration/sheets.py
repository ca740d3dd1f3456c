"""The printed sheet on a rendered table."""

import numpy as np
from perception.camera.shots import SPECKLED

from iglu_clarifier.perception.camera.sheet import SIZE, sheet_image


def table_with_sheet(scale=1.0):
    """A pixel is a millimetre, and the sheet's middle is the origin."""
    width, height = (2 * round(500 * scale * side) for side in SIZE)
    table = SPECKLED.copy()
    printed = np.array(sheet_image().resize((width, height), reducing_gap=2.0))[..., None]
    table[400 - height // 2 : 400 + height // 2, 550 - width // 2 : 550 + width // 2] = (
        20 + 0.8 * printed
    )
    return table
