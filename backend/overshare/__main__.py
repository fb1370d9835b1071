from overshare.cli import main

main()
