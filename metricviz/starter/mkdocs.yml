site_name: My essays
site_url: !ENV [SITE_URL, ""] # the workflow sets this; for `metricviz deploy`, write your site's address here
docs_dir: content
theme: metricviz
plugins: [metricviz]
