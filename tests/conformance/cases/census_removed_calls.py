# oracle: scikit-learn==0.20.4 pandas==0.24.2 pytz==2023.3 python-dateutil==2.8.2 opencv-python-headless==4.1.2.30
# Calls that well-known projects make, and that scikit-learn, pandas and OpenCV have dropped since.
import io, json
import cv2, numpy as np, pandas as pd
from sklearn.metrics import jaccard_similarity_score as jaccard

tags = np.array([[1, 0, 1], [0, 0, 0], [1, 1, 0]])
table = pd.DataFrame.from_csv(io.StringIO("day,price\n2017-01-02,3.5\n2017-01-03,4\n"))
a, b, c = np.float32([1.9, 6.7, 3.2])
canvas = np.zeros((9, 9), np.float32)
cv2.line(canvas, (a, a), (b, c), color=(np.float32(0.5).item(),))
cv2.circle(canvas, (b, b), a, 2.5)
cv2.ellipse(canvas.copy(), ((4.5, 4.5), (3.5, 2.5), 0), 7)
cv2.rectangle(canvas, pt1=(c, a), pt2=(b, c), color=1)
try:
    cv2.line(canvas, (0.5, 0.5), (2, 2), 1)
    refused = False
except Exception:
    refused = True
print("RESULT", json.dumps({
    "jaccard": [jaccard([0, 1, 2], [0, 2, 2]), jaccard(tags, tags[::-1]), jaccard(tags, tags[::-1], False, [1, 2, 3])],
    "from_csv": [str(table.index[1]), table["price"].tolist()],
    "drawn": canvas.sum(0).tolist(),
    "resized": cv2.resize(canvas, (b, c)).shape,
    "refused": refused,
}))
