"""Find triplets on Spark: python examples/spark.py reviews.csv output-folder"""

import sys

from pyspark.sql import SparkSession

from spacy_aste.reviews.arrow import TripletBatches

settings = {"spark.ui.enabled": False, "spark.executorEnv.ORT_DISABLE_TELEMETRY": "1"}
spark = SparkSession.builder.config(map=settings).getOrCreate()
reviews = spark.read.csv(sys.argv[1], header=True, multiLine=True, escape='"')
# Spark reads a multi-line CSV as one partition.
reviews = reviews.repartition(spark.sparkContext.defaultParallelism)

add_triplets = TripletBatches(text_column="text")
schema = TripletBatches.spark_schema(reviews.schema)
reviews.mapInArrow(lambda batches: map(add_triplets, batches), schema).write.parquet(sys.argv[2])
