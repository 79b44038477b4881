; Slips in modern files, which must not pass as old syntax. The inputs are in the transcript.
