struct block { long words[4]; };
void copy(struct block *to, const struct block *from) { *to = *from; }
