site_name: Release one
site_description: Everything that the first release documents.
site_author: The metricviz project
site_url: !ENV [SITE_URL, "https://example.org/repo/"]
copyright: No rights reserved
docs_dir: content
theme: metricviz
plugins: [metricviz]
extra_css: [extra.css]
extra_javascript: [extra.js]
remote_name: hosting
remote_branch: published
nav:
  - Home: index.md
  - Own: own.md
  - Numpy: numpy.md
  - Data: more/data.md
  - Catalog: catalog.md
