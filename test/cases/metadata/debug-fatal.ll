; Dropping the debug info would leave this node in place, so even ir-as must refuse it.
!mine = !{!0}
!0 = !DIModule(scope: null, name: "")
