from metricviz.cli import main

main(prog_name="metricviz")
