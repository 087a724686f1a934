from sortal.cli.app import run

run()
