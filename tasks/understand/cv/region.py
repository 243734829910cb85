"""Which part of the world a set of contact details is from, for the size of paper and the spelling of dates."""

import re

STATES = (
    "A[BKLRZ]|BC|C[AOT]|D[CE]|FL|GA|HI|I[ADLN]|K[SY]|LA|M[ABDEINOST]|N[BCDEHJLMSVY]|O[HKNR]|P[AER]|QC|RI|S[CDK]|T[NX]"
    "|UT|V[AT]|W[AIVY]"
)
NORTH_AMERICAN = re.compile(
    rf", (?:{STATES})\b|\b(?:USA|United States|Canada)\b|\+1[ (.-]|\b\d{{3}}\)?[-. ] ?\d{{3}}[-.]\d{{4}}\b"
)
OTHER_DIALLING_CODE = re.compile(r"\+[2-9]\d")


def is_north_american(contact: str) -> bool:
    return bool(NORTH_AMERICAN.search(contact) and not OTHER_DIALLING_CODE.search(contact))
