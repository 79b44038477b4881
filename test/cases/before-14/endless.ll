define void @spin() memory(none) {
entry:
  br label %again
again:
  br label %again
}

define void @recurse() {
  call void @recurse()
  ret void
}

define void @ends(i1 %done) mustprogress {
entry:
  br label %again
again:
  br i1 %done, label %out, label %again
out:
  ret void
}
