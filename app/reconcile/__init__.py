"""The reconcile stage: what the model found in each thread becomes the person's rows."""
