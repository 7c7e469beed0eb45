"""The cache: winners and measurements, kept on this machine between builds."""
