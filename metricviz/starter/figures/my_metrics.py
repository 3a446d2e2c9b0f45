import numpy as np

import metricviz


@metricviz.metric("Worst error", sample="regression")
def worst_error(y_true, y_pred):
    return np.max(np.abs(y_pred - y_true))
