# oracle: scipy==1.1.0 pillow==6.2.2
"""The image functions of scipy.misc, pixel for pixel."""
import json
import zlib
import numpy as np
import scipy.misc
import scipy.ndimage
from PIL import Image
from scipy.misc import bytescale, fromimage, imfilter, imread, imresize, imrotate, imsave, toimage

from declared_errors import outcomes

random = np.random.RandomState(0)
grey = random.randn(30, 40)
colour = random.rand(20, 30, 3).astype(np.float32)
pixels = random.randint(50, 200, (10, 12, 3)).astype(np.uint8)
counts = random.randint(-500, 500, (9, 9))
palette = random.randint(0, 256, (256, 3))
large = random.randn(500, 500).astype(np.float32)


def saved(array, **options):
    imsave("image.png", array)
    return imread("image.png", **options)


def evaluate(expression):
    value = eval(expression)
    array = np.asarray(value)
    array = array != 0 if array.dtype == bool else array
    checksum = zlib.crc32(array.astype("f4").round(2).tobytes())
    return "%s %s %s %x" % (getattr(value, "mode", "array"), array.shape, array.dtype, checksum)


PROBES = """
bytescale(grey)
bytescale(large)
bytescale(large, -1, 1.3, 200, 7)
bytescale(counts)
bytescale(counts.astype("int16"), cmin=0)
bytescale(pixels, 0, 1)
bytescale(np.full((2, 2), 0.7))
bytescale(grey, high=256)  # raises ValueError
bytescale(grey, cmin=1, cmax=0)  # raises ValueError
toimage(grey)
toimage(grey > 0)  # raises TypeError
toimage(grey.tolist(), cmin=0.0, cmax=1.0)
toimage(grey, mode="F")
toimage(counts, mode="I")
toimage(counts, mode="I", low=counts.min(), high=counts.max())
toimage(counts, mode="P")
fromimage(toimage(counts, mode="P"))
fromimage(toimage(counts, pal=palette))
toimage(colour)
toimage(colour, mode="YCbCr")
toimage(colour.transpose(2, 0, 1))
toimage(colour.transpose(0, 2, 1))
toimage(colour[:3], channel_axis=2)
toimage(random.rand(5, 6, 4), mode="CMYK")
toimage(colour, mode="RGBA")  # raises ValueError
toimage(colour[..., :1])  # raises ValueError
toimage(grey[0])  # raises ValueError
toimage(grey * 1j)  # raises ValueError
fromimage(toimage(colour), flatten=True)
fromimage(toimage(colour), mode="RGBA")
fromimage(Image.new("1", (2, 2), 1))
fromimage(grey)  # raises TypeError
saved(grey)
saved(colour)
saved(colour[:3])
saved(pixels)
saved(random.rand(5, 6, 4))
saved(pixels, flatten=True)
saved(grey, mode="RGB")
scipy.ndimage.imread("image.png", flatten=True)
imread("absent.png")  # raises FileNotFoundError
imresize(grey, (15, 25))
imresize(colour, [64, 64])
imresize(pixels, 50)
imresize(pixels, 1.55)
imresize(pixels, np.array([7, 5, 3]))
imresize(pixels, (20, 24), "nearest")
imresize(pixels, (7, 9), "nearest")
imresize(pixels, (7, 9), "bicubic")
imresize(pixels, (7, 9), interp="lanczos")
imresize(grey, (7, 9), mode="F")
imresize(pixels, (7, 9), "linear")  # raises KeyError
imrotate(pixels, 30)
imrotate(grey, 90, "nearest")
imfilter(pixels, "find_edges")
imfilter(pixels, "median")  # raises ValueError
"""
print("RESULT", json.dumps(outcomes(PROBES, evaluate)))
