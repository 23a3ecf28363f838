//! Results of counterex as terminal text, JSON, HTML, CSV and JUnit XML.
