# oracle: matplotlib==2.2.5 cycler==0.11.0 kiwisolver==1.4.5 pyparsing==2.4.7 python-dateutil==2.8.2 pytz==2019.3 pillow==6.2.2
"""Loose arguments that Matplotlib 2.2 put up with, and what it made of them."""
import json
import os
import warnings

import matplotlib
matplotlib.use("Agg")
import matplotlib.pyplot as plt
import numpy as np
from mpl_toolkits.mplot3d import Axes3D

warnings.simplefilter("ignore")
result = {}
figure = plt.figure(figsize=(2, 2), dpi=40)
(line,) = plt.plot([np.array([1.0]), 2.0, 3], LineWidth=3, Color="r", linestyle="steps-post--")
result["line"] = [np.ravel(line.get_ydata(orig=False)).tolist(), line.get_linewidth(), line.get_color(), line.get_drawstyle(), line.get_linestyle()]
line.set_data(1, 2)
result["point"] = line.get_xydata().tolist()
axes = plt.gca()
result["same axes"] = plt.axes() is axes
result["bars"] = [list(bar.get_facecolor()) for bar in plt.bar([0, 1], [1, 2], color="rb")]
result["edges"] = len(axes.scatter([1], [1], edgecolors="").get_edgecolors())
result["title"] = plt.title("loss", FontSize=7).get_fontsize()
result["legend"] = plt.legend(["a"], loc="bottom right")._loc

plt.xticks([0, 1, 2], ["a", "b"])
axes.set_yticks([0, 1])
axes.set_yticklabels(["c", "d", "e"])
figure.canvas.draw()
result["labels"] = [[label.get_text() for label in labels] for labels in (axes.get_xticklabels(), axes.get_yticklabels())]

axes.plot([1], [1], [2], [2], [3], [3])
del axes.lines[0]
del axes.lines[:2]
axes.collections.clear()
result["left"] = [len(axes.lines), len(axes.collections)]
result["angle"] = matplotlib.patches.Ellipse((0, 0), 1, 2, 30).angle

image = plt.imshow(np.eye(2) + 1, origin="low", norm=matplotlib.colors.LogNorm(), vmin=0.5, vmax=4)
result["image"] = [list(image.get_clim()), list(image.get_extent())]
loose = plt.cm.ScalarMappable()
loose.set_array([0, 1])
plt.colorbar(loose)
result["axes"] = len(figure.axes)
plt.tight_layout(1.0)
plt.savefig("poor.jpg", quality=5, figsize=(1, 1))
figure.savefig("good.jpg", quality=95, bbox="tight")
result["quality"] = os.path.getsize("poor.jpg") < os.path.getsize("good.jpg")
plt.show(False)

solid = Axes3D(plt.figure())
result["3d"] = solid.w_xaxis is solid.xaxis
print("RESULT", json.dumps(result, default=float))
