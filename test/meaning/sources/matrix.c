/* OWN is for the function that is defined, and THEIRS for the one that it calls. */
#ifndef OWN
#define OWN
#endif
#ifndef THEIRS
#define THEIRS
#endif
void work(void) THEIRS;
OWN void handler(void) { work(); work(); }
