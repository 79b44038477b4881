define void @two_exits(ptr %p) personality ptr @two_exits {
entry:
  invoke void %p() to label %done unwind label %first

first:
  %a = cleanuppad within none []
  invoke void %p() [ "funclet"(token %a) ] to label %leave unwind label %second

leave:
  cleanupret from %a unwind to caller

second:
  %b = cleanuppad within none []
  catchret from %b to label %done

done:
  ret void
}

define void @circle() personality ptr @two_exits {
entry:
  ret void

ping:
  %a = cleanuppad within none []
  cleanupret from %a unwind label %pong

pong:
  %b = cleanuppad within none []
  cleanupret from %b unwind label %ping
}
