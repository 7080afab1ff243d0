swagger: "2.0"
info: {title: Legacy, version: "1"}
produces: [application/json]
paths:
  /notes:
    get:
      responses:
        200: {description: ok, schema: {$ref: "#/definitions/Note"}}
definitions:
  Note:
    type: object
    properties:
      text: {type: string, x-nullable: true}
      stars: {type: integer, maximum: 5}
