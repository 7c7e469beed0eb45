"""The parts of the vectorise pass, which unrolls register blocks onto vectors."""
