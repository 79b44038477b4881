# A type of `depth` nested arrays.
BEGIN {
  printf "@deep = external global "
  for (i = 0; i < depth; i++) printf "[1 x "
  printf "i8"
  for (i = 0; i < depth; i++) printf "]"
  print ""
}
