policies:
  reviewed-writes:
    message: An action that changes files needs a reviewer
    when: {read_only: false}
    require: {review_actor: {type: string}}
