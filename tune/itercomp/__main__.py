from itercomp.cli.main import main

main()
