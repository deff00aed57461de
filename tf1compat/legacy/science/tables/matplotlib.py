"""What Matplotlib has removed or changed since 2.2."""

from tf1compat.legacy.science.tables import RESTORED
from tf1compat.legacy.signatures import POSITIONAL_OPTIONS, OldSignature
from tf1compat.legacy.table import Table, each, now_in, removed

_OURS = f"{RESTORED}.matplotlib_functions"
_ARGUMENTS = f"{RESTORED}.matplotlib_arguments"
_SETTINGS = f"{RESTORED}.matplotlib_settings"

# Settings that no longer exist -> the setting that took over, if any.
REMOVED_SETTINGS: dict[str, str | None] = {
    **dict.fromkeys(("animation.avconv_args", "animation.avconv_path", "animation.html_args", "axes.hold")),
    **dict.fromkeys(("backend.qt4", "backend.qt5", "datapath", "examples.directory", "keymap.all_axes")),
    **dict.fromkeys(("mathtext.fallback_to_cm", "pgf.debug", "savefig.frameon", "savefig.jpeg_quality")),
    **dict.fromkeys(("text.latex.preview", "text.latex.unicode", "verbose.fileo", "verbose.level")),
    "text.fontsize": "font.size",
}

_X_KEYWORDS = {"basex": "base", "linthreshx": "linthresh", "nonposx": "nonpositive", "subsx": "subs"}
_Y_KEYWORDS = {"basey": "base", "linthreshy": "linthresh", "nonposy": "nonpositive", "subsy": "subs"}
_X_SCALE, _Y_SCALE = OldSignature(renamed=_X_KEYWORDS), OldSignature(renamed=_Y_KEYWORDS)
_SUBPLOT = OldSignature(renamed={"axisbg": "facecolor"})
# Both pyplot and Axes have these.
_PLOTTING_SIGNATURES = {
    "annotate": OldSignature(renamed={"s": "text"}),
    "boxplot": OldSignature(renamed={"labels": "tick_labels", "manage_xticks": "manage_ticks"}),
    "grid": OldSignature(renamed={"b": "visible"}),
    **each("hist hist2d", OldSignature(renamed={"normed": "density"})),
    "stem": OldSignature(renamed={"use_line_collection": None}),
    "loglog": OldSignature(renamed=_X_KEYWORDS | _Y_KEYWORDS),
    "semilogx": _X_SCALE,
    "semilogy": _Y_SCALE,
}
_DRAWING = """
    axhline axvline bar barh errorbar fill_between hist imshow loglog matshow pcolor pcolormesh plot scatter semilogx
    semilogy step text
"""
_ADAPTED_PLOTTING = {
    **each(_DRAWING, f"{_ARGUMENTS}:plotting"),
    **now_in(_ARGUMENTS, legend="placing_legend"),
    **now_in(_OURS, tick_params="taking_on_and_off"),
}
_ADAPTED_FIGURES = now_in(_ARGUMENTS, colorbar="beside_current_axes", savefig="saving")

TABLE = Table(
    modules={
        "mpl_toolkits.axes_grid": ("mpl_toolkits.axes_grid1",),
        "mpl_toolkits.axes_grid.inset_locator": ("mpl_toolkits.axes_grid1.inset_locator",),
        "pylab": ("numpy", "matplotlib.pyplot"),
    },
    moved={
        "matplotlib.axes:Axes": now_in(_OURS, "set_color_cycle", hold="hold_axes")
        | now_in("matplotlib.axes", set_axis_bgcolor="Axes.set_facecolor"),
        "matplotlib.axes:Axes.ArtistList": now_in(_OURS, pop="pop_artist", remove="remove_artist")
        | now_in(_OURS, __delitem__="delete_artists", clear="delete_artists"),
        "matplotlib.contour:ContourSet": now_in(_OURS, collections="as_collections"),
        "mpl_toolkits.mplot3d:Axes3D": now_in(_OURS, "w_xaxis w_yaxis w_zaxis"),
        "matplotlib.axis:Tick": now_in(_OURS, label="first_label"),
        "matplotlib.backend_bases:FigureCanvasBase": now_in(_OURS, "get_window_title set_window_title"),
        "matplotlib.backends.backend_agg:FigureCanvasAgg": now_in(_OURS, "tostring_rgb"),
        "matplotlib.cbook": now_in(
            "matplotlib", "MatplotlibDeprecationWarning", mplDeprecation="MatplotlibDeprecationWarning"
        )
        | now_in("numpy", "iterable"),
        "matplotlib.cm": now_in(_OURS, "get_cmap register_cmap")
        | now_in("matplotlib", cmap_d="colormaps", spectral="cm.nipy_spectral"),
        "matplotlib.colorbar:Colorbar": now_in(_OURS, "set_clim"),
        "matplotlib.legend:Legend": now_in(_OURS, legendHandles="legend_handles"),
        "matplotlib.mlab": now_in(_OURS, "bivariate_normal normpdf"),
        "matplotlib.pyplot": now_in(_OURS, "hold register_cmap"),
    },
    adapted={
        "matplotlib": now_in(_SETTINGS, "rc"),
        "matplotlib:RcParams": now_in(_SETTINGS, __setitem__="setting_one"),
        "matplotlib.axes:Axes": _ADAPTED_PLOTTING
        | now_in(_OURS, "set_adjustable")
        | each("set_title set_xlabel set_ylabel", f"{_ARGUMENTS}:plotting")
        | each("set_xticklabels set_yticklabels", f"{_ARGUMENTS}:labelling_axes"),
        "matplotlib.lines:Line2D": each("set_data set_xdata set_ydata", f"{_ARGUMENTS}:taking_one_point"),
        "matplotlib.figure:Figure": _ADAPTED_FIGURES
        | now_in(_OURS, add_subplot="taking_any_numbers", gca="figure_gca"),
        "matplotlib.pyplot": _ADAPTED_PLOTTING
        | _ADAPTED_FIGURES
        | each("title xlabel ylabel", f"{_ARGUMENTS}:plotting")
        | each("xticks yticks", f"{_ARGUMENTS}:labelling_ticks")
        | now_in(_ARGUMENTS, axes="reusing_axes", show="showing")
        | now_in(_SETTINGS, "rc")
        | now_in(_OURS, gca="pyplot_gca", subplot="taking_any_numbers"),
        "matplotlib.style": each("context use", f"{_SETTINGS}:taking_old_styles"),
        "mpl_toolkits.mplot3d:Axes3D": now_in(_OURS, __init__="adding_to_figure"),
    },
    signatures={
        "matplotlib": {"use": OldSignature(renamed={"warn": None})},
        "matplotlib.axes:Axes": _PLOTTING_SIGNATURES | {"set_xscale": _X_SCALE, "set_yscale": _Y_SCALE},
        "matplotlib.figure:Figure": {"add_subplot": _SUBPLOT, "tight_layout": POSITIONAL_OPTIONS},
        **{f"matplotlib.patches:{name}": {"__init__": POSITIONAL_OPTIONS} for name in ("Ellipse", "Rectangle")},
        "matplotlib.pyplot": _PLOTTING_SIGNATURES
        | {"subplot": _SUBPLOT, "tight_layout": POSITIONAL_OPTIONS, "xscale": _X_SCALE, "yscale": _Y_SCALE},
    },
    not_restored=removed(
        {
            **each("matplotlib.axes.Axes.plot_date matplotlib.pyplot.plot_date", "plot, which takes dates"),
            "matplotlib.finance": "the mplfinance package",
            "matplotlib.mlab.PCA": "sklearn.decomposition.PCA",
            "matplotlib.mlab.csv2rec": "numpy.genfromtxt",
            "matplotlib.mlab.find": "numpy.flatnonzero",
            "matplotlib.mlab.frange": "numpy.arange",
            "matplotlib.mlab.griddata": "scipy.interpolate.griddata",
            "matplotlib.pyplot.plotfile": "numpy.genfromtxt and plot",
        }
    ),
)
