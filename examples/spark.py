"""Find triplets on Spark: python examples/spark.py reviews.csv output-folder"""

import sys

from pyspark.sql import SparkSession
from pyspark.sql.types import StructType

from spacy_aste.reviews.arrow import TripletBatches

spark = SparkSession.builder.config("spark.ui.enabled", False).getOrCreate()
reviews = spark.read.csv(sys.argv[1], header=True, multiLine=True, escape='"')
# Spark reads a multi-line CSV as one partition.
reviews = reviews.repartition(spark.sparkContext.defaultParallelism)

add_triplets = TripletBatches(text_column="text")
schema = StructType([*reviews.schema, *StructType.fromDDL(TripletBatches.SPARK_COLUMN)])
reviews.mapInArrow(lambda batches: map(add_triplets, batches), schema).write.parquet(sys.argv[2])
