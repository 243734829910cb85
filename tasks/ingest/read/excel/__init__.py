"""XLSX: what Excel would show. The parts are read as XML, since a questionnaire is later filled in the same XML."""
