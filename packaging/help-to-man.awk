# Turns what a tool prints for --help into its man page.
{ gsub(/-/, "\\-") }
/^usage: / {
  tool = $2
  arguments = substr($0, index($0, "["))
  getline; getline
  summary = tolower(substr($0, 1, 1)) substr($0, 2)
  sub(/[:,.].*/, "", summary)
  print ".TH " toupper(tool) " 1 \"\" \"irkit " version "\"\n.SH NAME\n" tool " \\- " summary
  print ".SH SYNOPSIS\n.B " tool "\n" arguments "\n.SH DESCRIPTION\n" $0 "\n.PP"
  next
}
/^  / {
  if (!options++) print ".SH OPTIONS"
  split(substr($0, 3), columns, /  +/)
  print ".TP\n.B " columns[1] "\n" columns[2]
  next
}
sub(/^Environment: /, "") { print ".SH ENVIRONMENT" }
sub(/^Exit status: /, "") { print ".SH EXIT STATUS" }
/./
END { print ".SH SEE ALSO\nThe manual, in share/doc/irkit where irkit is installed." }
