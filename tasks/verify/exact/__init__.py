"""Vetoes: what code can prove false, such as a figure or a name that the sources lack.

A check that finds something wrong and cannot prove it returns `Unsure`, which is only a doubt.
"""
