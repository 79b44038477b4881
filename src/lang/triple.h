// Patterns (support/pattern.h) for target triples that more than one layer asks about.
#ifndef IRK_LANG_TRIPLE_H
#define IRK_LANG_TRIPLE_H

#define X86_TRIPLES "{x86_64,amd64,i386,i486,i586,i686}*"

#endif
