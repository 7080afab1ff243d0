# Each operation has a form that Microcks drops or misreads when it is given this file as it is.
openapi: 3.2.0
info: {title: "C++: Items", version: 1.10}
paths:
  /items/{id}:
    parameters:
      - {name: id, in: path, required: true, schema: {type: integer}, examples: {tea: {dataValue: 1}, none: {value: 9}}}
    delete:
      responses:
        "204": {description: Before the GET of the same item, x-microcks-refs: [tea]}
    get:
      responses:
        "200": &item
          description: Aliased below
          content:
            application/json: {$ref: "#/components/mediaTypes/Item"}
        "404": {description: Sent with a body, x-microcks-refs: [none]}
    head:
      responses:
        "404": {description: Sent with a JSON content type, x-microcks-refs: [none]}
  /items:
    parameters:
      - {name: q, in: query, required: true, schema: {type: string}, examples: {tea: {value: a&b}}}
    get:
      parameters:
        - {name: "ids[]", in: query, schema: {type: array, items: {type: integer}}, examples: {tea: {value: [1, 2]}}}
      responses:
        "200": *item
    post:
      requestBody: {$ref: "#/components/requestBodies/Item"}
      responses:
        "200":
          description: Named beside its content
          x-microcks-refs: [tea]
          content:
            application/json: {schema: {$ref: parts/item.json}}
    query:
      responses:
        "200": *item
  /cookie:
    get:
      parameters:
        - {name: s, in: cookie, required: true, schema: {type: string}, examples: {tea: {value: x}}}
      responses:
        "200":
          description: Also under text/json
          content:
            text/json: {$ref: "#/components/mediaTypes/Item"}
            application/json: {$ref: "#/components/mediaTypes/Item"}
  /once/{id}:
    post:
      parameters:
        - {name: id, in: path, required: true, schema: {type: integer}, examples: {tea: {value: 5}, again: {value: 5}}}
        - {name: id, in: query, required: true, schema: {type: integer}, examples: {tea: {value: 6}, again: {value: 6}}}
        - {name: X-List, in: header, required: true, schema: {type: string}, examples: {tea: {value: "b,a,b"}, again: {value: "b,a,b"}}}
      responses:
        "204": {description: Whichever example comes second is refused by the same host, x-microcks-refs: [tea, again]}
  /upload:
    post:
      requestBody:
        content:
          multipart/form-data:
            schema: {type: object, properties: {sheet: {type: string, format: binary}}}
            examples: {tea: {value: {sheet: "Hi {{name}}"}}}
      responses:
        "204": {description: A file with a template in it, x-microcks-refs: [tea]}
  /ping:
    post:
      responses:
        "204": {description: With no request example, x-microcks-refs: [tea]}
  /old:
    get:
      responses:
        "302": {description: A redirect}
  /any:
    get:
      responses:
        "200":
          description: Under a range
          content:
            "*/*": {$ref: "#/components/mediaTypes/Item"}
  /mine:
    get:
      responses:
        "200": *item
        "401": {description: Not signed in}
  /hours:
    get:
      responses:
        "200":
          description: A time without an offset
          content:
            application/json: {schema: {properties: {opens: {type: string, format: time}, lasts: {type: string, format: time}}}}
components:
  requestBodies:
    Item:
      required: true
      content:
        application/json: {schema: {$ref: parts/item.json}, examples: {tea: {value: {id: 2, name: chai}}}}
  mediaTypes:
    Item: {schema: {$ref: parts/item.json}, examples: {tea: {value: {id: 1, name: tea}}}}
