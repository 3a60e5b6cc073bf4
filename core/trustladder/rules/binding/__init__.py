"""Is it this fact's figure? Each label that a fact gives is confirmed, contradicted or unknown."""
