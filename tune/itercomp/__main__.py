from itercomp.cli.entry import main

main()
