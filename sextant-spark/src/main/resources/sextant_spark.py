"""Exact joins, search and connected components of PySpark data frames.

Give spark-submit or pyspark Sextant's jar with both --jars and --py-files.
"""

from pyspark.sql import DataFrame


class SparkJoin:
    """Java's io.sextant.spark.SparkJoin: the same methods, with Python's values and data frames."""

    def __init__(self, spark):
        self._spark = spark
        self._java = spark._jvm.io.sextant.spark.SparkJoin()

    def within(self, radius):
        return self._call("within", float(radius))

    def similarAtLeast(self, least):
        return self._call("similarAtLeast", float(least))

    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *args: self._call(name, *args)

    def _call(self, name, *args):
        takes_frames = any(isinstance(arg, DataFrame) for arg in args)
        result = getattr(self._java, name)(
            *(arg._jdf if isinstance(arg, DataFrame) else arg for arg in args)
        )
        if not takes_frames:
            return self
        return result if isinstance(result, int) else DataFrame(result, self._spark)
