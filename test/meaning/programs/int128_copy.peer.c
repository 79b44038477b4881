struct entry { char tag; __int128 value; short rest[3]; };
struct entry theirs(long n, struct entry e) { return (struct entry){e.tag + n, e.value * 2, {0, 0, e.rest[2] + 1}}; }
