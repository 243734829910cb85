"""Measure the product against labelled cases."""
