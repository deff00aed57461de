# oracle: matplotlib==2.2.5 cycler==0.11.0 kiwisolver==1.4.5 pyparsing==2.4.7 python-dateutil==2.8.2 pytz==2019.3
"""The settings, names and arguments that Matplotlib has removed since 2.2."""
import io
import json
import matplotlib
matplotlib.use("Agg", warn=False)
import matplotlib.pyplot as plt
import numpy as np
import pylab
from matplotlib import cm, mlab
from mpl_toolkits.mplot3d import Axes3D

result = {}
with matplotlib.rc_context():
    plt.rcParams.update({"pgf.preamble": ["%one", "%two"], "text.latex.unicode": True})
    plt.rc("text.latex", preamble=["%three"], unicode=True)
    plt.rc("lines", lw=3)
    preambles = [plt.rcParams[key] for key in ("pgf.preamble", "text.latex.preamble")]
    result["settings"] = [each.split("\n") if isinstance(each, str) else each for each in preambles] + [plt.rcParams["lines.linewidth"]]
    plt.style.use("seaborn")
    with plt.style.context(["seaborn-dark-palette", "seaborn-whitegrid"]):
        inner = plt.rcParams["axes.facecolor"]
    result["styles"] = [plt.rcParams["axes.facecolor"], inner]

figure = plt.figure(figsize=(2, 1), dpi=50)
figure.canvas.set_window_title("loss")
axes = plt.subplot(4 / 2, 1, 1)
result["subplots"] = [axes.get_subplotspec().get_geometry()[:3], figure.add_subplot("224").get_subplotspec().get_geometry()[:3]]
plt.sca(axes)
plt.hold(True)
result["hist"] = [plt.hist([1, 2, 2], 2, normed=True)[0].tolist(), axes.hist([1, 2, 2], 2, normed=0)[0].tolist()]
axes.set_color_cycle(["red", "blue"])
lines = [axes.plot([1, 2])[0] for _ in range(3)]
axes.lines.remove(lines[0])
result["lines"] = [axes.lines.pop().get_color(), [line.get_color() for line in axes.lines]]
plt.grid(b=True)
plt.tick_params(axis="x", labelbottom="off")
result["ticks"] = [axis.get_major_ticks()[0].label.get_visible() and getattr(axis.get_major_ticks()[0], "label1On", True) for axis in (axes.xaxis, axes.yaxis)]
plt.xscale("log", basex=2)
result["scale"] = axes.xaxis.get_transform().base
result["annotate"] = plt.annotate(s="best", xy=(1, 1)).get_text()
axes.set_adjustable("box-forced")
plt.savefig(io.BytesIO(), papertype=None, frameon=None)

figure = plt.figure(figsize=(2, 1), dpi=2, facecolor="red")
figure.canvas.draw()
result["tostring_rgb"] = np.fromstring(figure.canvas.tostring_rgb(), np.uint8).reshape(2, 4, 3)[1, 1].tolist()
result["gca"] = [figure.gca(projection="3d").name, plt.gca(projection="3d") is figure.gca(), len(figure.axes), plt.gca(polar=True).name]
figure = plt.figure()
result["Axes3D"] = [Axes3D(figure)] == figure.axes

cm.register_cmap("mine", cm.get_cmap("jet", 3))
result["colormaps"] = [plt.get_cmap("mine").N, cm.get_cmap().name, list(cm.get_cmap("gray", 3)(1)), cm.get_cmap(cm.jet).name]
result["mlab"] = [mlab.normpdf(0.3, 1, 2), mlab.bivariate_normal(0.3, 0.4, 1.5, 2, 0.1, -0.2, 0.9), pylab.mat("1 2").shape]
print("RESULT", json.dumps(result))
