# Sourced by the scripts beside it. Sets $root, and brings $root/.venv up to date.
root=$(dirname "$(dirname "$(realpath "$0")")")
python=${PYTHON:-$(command -v python3 || command -v python || true)}
if [ -z "$python" ]; then
    echo "tf1compat needs Python, and there is no python3 on PATH. Set PYTHON to one." >&2
    exit 1
fi
"$python" "$root/scripts/environment.py"
