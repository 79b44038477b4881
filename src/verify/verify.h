// The verifier: it checks a module once, against the rules of every release.
#ifndef IRK_VERIFY_VERIFY_H
#define IRK_VERIFY_VERIFY_H

#include "load/load.h"

// Loads bodies as it goes, and passes over those that are broken. It does not look at module->release.
// Returns the releases that might object to something that LLVM overlooks only because of how it is spelt.
Releases verify_module(Module *module, BodyFate fate, Findings *findings);

// The part of verify_module that the choice of a release needs, for a module that will not be verified:
// which releases know its intrinsics by these names and signatures. It needs no bodies.
void verify_intrinsic_names(const Module *module, Findings *findings);

// The part that decides whether a module that forgives bad `!tbaa` tags keeps its tags. It loads the bodies.
void verify_tbaa(Module *module, Findings *findings);

#endif
